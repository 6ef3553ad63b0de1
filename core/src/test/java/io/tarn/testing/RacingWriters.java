package io.tarn.testing;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.RowChange;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Four processes commit to the same tables. No write may fail, and the rows must be a replay in snapshot order. */
public final class RacingWriters {
    private static final int WRITERS = 4;
    private static final int SHARED_KEYS = 7;
    private static final int COUNTER = 0;

    private enum Kind {
        APPEND,
        FIXED,
        DYNAMIC,
        VECTORS,
        /** Each commit is an UPDATE that adds one to the same cell. */
        UPDATES,
        UPDATES_WITH_VECTORS,
        UPDATES_OF_APPEND;

        TableDefinition definition() {
            return switch (this) {
                case APPEND, UPDATES_OF_APPEND -> TableDefinition.of(keyValue().columns());
                case FIXED, UPDATES -> keyValue("bucket", "2");
                case DYNAMIC -> keyValue("dynamic-bucket.target-row-num", "50");
                case VECTORS, UPDATES_WITH_VECTORS -> keyValue("bucket", "2", "deletion-vectors.enabled", "true");
            };
        }

        boolean updates() {
            return name().startsWith("UPDATES");
        }

        TableName table() {
            return TableName.parse(name());
        }
    }

    private RacingWriters() {}

    /** Makes so many commits to each kind of table, or as many as {@code -Dtarn.commits} says. */
    public static void run(Map<String, String> options, int usualCommits) throws IOException {
        int each = Integer.getInteger("tarn.commits", usualCommits) / WRITERS;
        List<ChildJvm> writers = new ArrayList<>();
        try (Catalog catalog = Tarn.catalog(options)) {
            for (Kind kind : Kind.values()) {
                insert(catalog.createTable(kind.table(), kind.definition()), row(COUNTER, "0"));
            }
            while (writers.size() < WRITERS) {
                writers.add(new ChildJvm(RacingWriters.class, options, writers.size(), each));
            }
            for (ChildJvm writer : writers) {
                writer.readUntil("ready");
            }
            for (Kind kind : Kind.values()) {
                long start = System.nanoTime();
                for (ChildJvm writer : writers) {
                    writer.proceed();
                }
                List<String> reports = new ArrayList<>();
                for (ChildJvm writer : writers) {
                    reports.addAll(writer.readUntil("done"));
                }
                double seconds = (System.nanoTime() - start) / 1e9;
                verify(catalog.table(kind.table()), kind, reports, each * WRITERS);
                System.out.printf(
                        "%s: %d commits in %.1f s, %d conflicts%n",
                        kind, each * WRITERS, seconds, Collections.frequency(reports, "conflict"));
            }
        } finally {
            writers.forEach(ChildJvm::close);
        }
    }

    private static void verify(Table table, Kind kind, List<String> reports, int count) {
        NavigableMap<Long, List<List<Object>>> commits = new TreeMap<>();
        reports.stream()
                .filter(line -> line.startsWith("commit "))
                .map(line -> line.split(" ", -1))
                .forEach(words -> commits.put(Long.valueOf(words[1]), rowsOf(Integer.parseInt(words[2]))));
        Map<Object, List<Object>> replay =
                new HashMap<>(Map.of(COUNTER, row(COUNTER, String.valueOf(kind.updates() ? count : 0))));
        if (!kind.updates()) {
            commits.values()
                    .forEach(rows -> rows.forEach(row -> replay.put(kind == Kind.APPEND ? row : row.get(0), row)));
        }
        assertThat(commits).as("%s", kind).hasSize(count);
        assertThat(Rows.sorted(read(table))).as("%s", kind).isEqualTo(Rows.sorted(replay.values()));
        assertThat(Warehouses.faultsOf(table)).isEmpty();
    }

    /** A key that all writers fight over, and one that only this commit has. */
    private static List<List<Object>> rowsOf(int commit) {
        return List.of(row(1 + commit / WRITERS % SHARED_KEYS, "of " + commit), row(1 + SHARED_KEYS + commit, "own"));
    }

    /** One writer. Its arguments are its number and how many commits it makes to each table. */
    public static void main(String[] arguments) throws IOException {
        try (Catalog catalog = Tarn.catalog(ChildJvm.optionsIn(arguments))) {
            System.out.println("ready");
            for (Kind kind : Kind.values()) {
                Table table = catalog.table(kind.table());
                if (System.in.read() < 0) {
                    return;
                }
                for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
                    int commit = i * WRITERS + Integer.parseInt(arguments[0]);
                    Optional<Snapshot> snapshot = kind.updates()
                            ? increment(table)
                            : table.newCommit()
                                    .add(prepare(
                                            table, Rows.batch(table.schema().columns(), rowsOf(commit))))
                                    .commit();
                    System.out.println("commit " + snapshot.orElseThrow().id() + " " + commit);
                }
                System.out.println("done");
            }
        }
    }

    /** An UPDATE may give up after losing ten times in a row. It has then changed nothing, so it is repeated. */
    private static Optional<Snapshot> increment(Table table) {
        while (true) {
            try {
                return update(table);
            } catch (TarnException e) {
                if (e.code() != ErrorCode.COMMIT_CONFLICT) {
                    throw e;
                }
                System.out.println("conflict");
            }
        }
    }

    private static Optional<Snapshot> update(Table table) {
        RowType value = table.schema().columns().select(List.of("v"));
        return table.editor()
                .change(RowChange.Operation.UPDATE, (change, writer) -> {
                    try (BatchReader reader = change.scan().read()) {
                        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                            writer.update(
                                    batch,
                                    Rows.batch(
                                            value,
                                            batch.rows().stream()
                                                    .map(old -> row(
                                                            String.valueOf(Integer.parseInt((String) old.get(1)) + 1)))
                                                    .toList()));
                        }
                    }
                })
                .snapshot();
    }
}
