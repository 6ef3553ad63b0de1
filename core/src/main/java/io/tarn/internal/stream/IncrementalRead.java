package io.tarn.internal.stream;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.error.TarnException;
import io.tarn.internal.diff.SnapshotDiff;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.options.Option;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.scan.SnapshotScan;
import io.tarn.internal.scan.TableSplit;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.scan.Visibility;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.table.Split;
import io.tarn.types.RowType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes after one snapshot, up to and including the scan's own, as a batch. Only the audit log shows their
 * kinds; elsewhere retractions are dropped, since a batch reader would take them for rows.
 *
 * @param from needed for a diff only, and absent if that starts from the empty table
 */
public record IncrementalRead(
        Mode mode, long fromId, @Nullable Snapshot from) implements RowSource {
    public enum Mode {
        AUTO,
        DELTA,
        CHANGELOG,
        DIFF
    }

    public static final Option<String> BETWEEN = Option.text(
            "incremental-between", null, "Reads the changes after one snapshot or tag, through another: '3,5'.");
    public static final Option<String> BETWEEN_TIMES = Option.text(
            "incremental-between-timestamp", null, "The same between two times, as epoch milliseconds or text.");
    private static final Option<Mode> MODE = Option.choice(
            "incremental-between-scan-mode",
            Mode.AUTO,
            "Whether changes come from new files, the changelog or a diff.");
    private static final Option<Boolean> TAGS_AS_SNAPSHOTS = Option.flag(
            "incremental-between-tag-to-snapshot", false, "Whether two tags are read by the scan mode, not as a diff.");

    public static final List<Option<?>> OPTIONS =
            List.of(BETWEEN, BETWEEN_TIMES, MODE, TAGS_AS_SNAPSHOTS, Visibility.FILE_CREATION_TIME);

    /** The batch read that a table's options ask for: incremental, or of one snapshot. */
    public static SnapshotScan scan(TableStore store) {
        Map<String, String> options = store.options();
        SnapshotScan plain = SnapshotScan.of(store);
        if (options.containsKey(BETWEEN.key())) {
            return betweenVersions(store, ends(BETWEEN, options));
        }
        if (options.containsKey(BETWEEN_TIMES.key())) {
            return betweenTimes(store, ends(BETWEEN_TIMES, options));
        }
        if (TimeTravel.mode(options) == TimeTravel.Mode.LATEST_DELTA) {
            Snapshot latest = store.snapshots().latest().orElse(null);
            return between(store, Mode.DELTA, latest == null ? 0 : latest.id() - 1, null, latest);
        }
        return plain;
    }

    private static List<String> ends(Option<String> option, Map<String, String> options) {
        List<String> ends =
                Stream.of(option.get(options).split(",", -1)).map(String::strip).toList();
        if (ends.size() != 2 || ends.contains("")) {
            throw TarnException.invalidArgument("The option '" + option.key() + "' cannot be '" + option.get(options)
                    + "'. It takes a start and an end, with a comma between them.");
        }
        return ends;
    }

    private static SnapshotScan betweenVersions(TableStore store, List<String> ends) {
        Snapshot to = TimeTravel.atVersion(store, ends.get(1));
        Optional<Tag> fromTag = store.tags().find(ends.get(0));
        boolean areTags = fromTag.isPresent() && store.tags().find(ends.get(1)).isPresent();
        Mode mode = areTags && !TAGS_AS_SNAPSHOTS.get(store.options()) ? Mode.DIFF : MODE.get(store.options());
        if (fromTag.isEmpty() && ends.get(0).matches("\\d{1,18}")) {
            // The start is excluded, so only a diff needs it to exist.
            long id = Long.parseLong(ends.get(0));
            return between(
                    store,
                    mode,
                    id,
                    mode == Mode.DIFF && id > 0 ? store.snapshots().read(id) : null,
                    to);
        }
        Snapshot from = TimeTravel.atVersion(store, ends.get(0));
        return between(store, mode, from.id(), from, to);
    }

    private static SnapshotScan betweenTimes(TableStore store, List<String> ends) {
        long start = millis(ends.get(0));
        long end = millis(ends.get(1));
        if (start > end) {
            throw backwards(ends.get(0), ends.get(1));
        }
        StreamStart.checkKeptSince(store, start);
        Mode mode = MODE.get(store.options());
        long lastExpired =
                store.snapshots().earliest().map(oldest -> oldest.id() - 1).orElse(0L);
        // A diff cannot start at a state that is gone.
        Snapshot from = mode == Mode.DIFF && lastExpired > 0
                ? TimeTravel.atTime(store, Instant.ofEpochMilli(start))
                : store.snapshots().lastAtOrBefore(start).orElse(null);
        Snapshot to = store.snapshots().lastAtOrBefore(end).orElse(null);
        return between(store, mode, from == null ? lastExpired : from.id(), from, to);
    }

    private static long millis(String time) {
        Option<Long> parser = new Option<>(
                BETWEEN_TIMES.key(),
                null,
                "",
                "epoch milliseconds or times such as 2024-12-31 23:59:59",
                text -> text.matches("\\d+")
                        ? Long.parseLong(text)
                        : TimeTravel.parseTime(text).toEpochMilli());
        return parser.parse(parser.key(), time);
    }

    private static SnapshotScan between(
            TableStore store, Mode mode, long fromId, @Nullable Snapshot from, @Nullable Snapshot to) {
        if (to != null && fromId > to.id()) {
            throw backwards("snapshot " + fromId, "snapshot " + to.id());
        }
        boolean hasChangelog = ChangeOptions.producer(store.schema()) != ChangeOptions.Producer.NONE;
        if (mode == Mode.CHANGELOG && !hasChangelog) {
            throw TarnException.invalidArgument(
                    store.name() + " has no changelog. Set '" + MODE.key() + "' to 'delta' or 'diff'.");
        }
        Mode chosen = mode != Mode.AUTO ? mode : hasChangelog ? Mode.CHANGELOG : Mode.DELTA;
        return new SnapshotScan(store)
                .from(new IncrementalRead(chosen, fromId, from))
                .pinnedAt(to);
    }

    private static TarnException backwards(String start, String end) {
        return TarnException.invalidArgument(
                "An incremental read cannot start at " + start + " and end at " + end + ". Name the earlier first.");
    }

    @Override
    public void checkTimeTravel(TableStore store) {
        throw TarnException.invalidArgument(
                "An incremental read of " + store.name() + " cannot also travel in time. Choose one of the two.");
    }

    @Override
    public List<Split> plan(TableStore store, @Nullable Snapshot to, Filter filter) {
        if (to == null) {
            return List.of();
        }
        if (mode == Mode.DIFF) {
            return new SnapshotDiff(from).plan(store, to, filter);
        }
        ChangeFiles files = new ChangeFiles(store, filter);
        List<Split> splits = new ArrayList<>();
        for (long id = fromId + 1; id <= to.id(); id++) {
            Snapshot snapshot = store.snapshots().read(id);
            splits.addAll(mode == Mode.DELTA ? files.appended(snapshot) : files.logged(snapshot));
        }
        return splits;
    }

    @Override
    public BatchReader read(TableStore store, Split split, RowType columns, Filter filter) {
        return readAudited(store, split, columns, filter)
                .map(batch -> Kinds.only(batch, kind -> !RowKind.retracts(kind)))
                .map(batch -> new Batch(columns, batch.rowCount(), batch.columns()));
    }

    /** A diff shows a changed key once, as an insert of its new row, which is how Paimon does. */
    @Override
    public BatchReader readAudited(TableStore store, Split split, RowType columns, Filter filter) {
        BatchReader changes = ((TableSplit) split).read(store, columns, filter);
        if (mode != Mode.DIFF) {
            return changes;
        }
        return changes.map(batch -> {
            Batch kept = Kinds.only(batch, kind -> kind != RowKind.UPDATE_BEFORE.code());
            int[] kinds = new int[kept.rowCount()];
            Arrays.setAll(kinds, row -> (kept.kind(row) == RowKind.DELETE ? RowKind.DELETE : RowKind.INSERT).code());
            return new Batch(columns, kinds.length, kept.columns(), new IntVector(kinds.length, kinds, null));
        });
    }
}
