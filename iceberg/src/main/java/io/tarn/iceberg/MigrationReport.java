package io.tarn.iceberg;

import io.tarn.internal.words.Amounts;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a migration did, or in a dry run would do.
 *
 * @param files none if an earlier run had made the table
 * @param notes sentences on what else the user should know, such as the source's backup name
 * @param verification how long it took to compare the rows
 */
public record MigrationReport(
        TableName table,
        Outcome outcome,
        long rowCount,
        List<FileFate> files,
        List<String> notes,
        Duration verification) {
    public enum Outcome {
        MIGRATED,
        ALREADY_MIGRATED,
        PLANNED
    }

    /** What becomes of a data file. */
    public enum Action {
        LINK("linked"),
        COPY("copied"),
        REWRITE("rewritten"),
        SKIP("skipped");

        private final String done;

        Action(String done) {
            this.done = done;
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record FileFate(Location file, Action action, String reason) {}

    public long count(Action action) {
        return files.stream().filter(file -> file.action() == action).count();
    }

    /** One sentence, without its full stop. */
    public String summary() {
        String actions = Stream.of(Action.values())
                .filter(action -> count(action) > 0)
                .map(action -> Amounts.count(count(action), "file") + " " + action.done)
                .collect(Collectors.joining(", "));
        String details =
                Amounts.count(rowCount, "row") + " to " + table + (actions.isEmpty() ? "" : " (" + actions + ")");
        return switch (outcome) {
            case MIGRATED -> "Migrated and verified " + details;
            case PLANNED -> "Changed nothing. Planned the migration of " + details;
            case ALREADY_MIGRATED -> "Found " + table + " already migrated";
        };
    }
}
