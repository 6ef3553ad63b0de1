package io.tarn.table;

import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.shipped;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.operation.Check;
import io.tarn.operation.ProgressListener;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of a table against a plain in-memory model. A failing seed replays by itself. */
final class ModelTest {
    private static final int STEPS = 24;

    @TempDir
    Path warehouse;

    private RandomData data;
    private Random random;
    private Table table;
    private RowType type;
    private TableModel model;
    private List<List<Object>> keys;
    private final Map<Long, List<Object>> history = new HashMap<>();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("tarn.seeds", 60));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithTheModel(long seed) {
        data = new RandomData(seed);
        random = data.random();
        // A tiny heap makes buffers spill, merges go through temporary files, and hash indexes leave the heap.
        MemoryBudget memory = new MemoryBudget(random.nextBoolean() ? 1 << 30 : 200_000, 2);
        table = TableFixtures.catalog(warehouse, new ObservedStorage(), memory)
                .createTable(TableFixtures.NAME, definition());
        type = table.schema().columns();
        model = new TableModel(table.schema());
        keys = data.rows(type, seed % 20 == 0 ? 12_000 : 150);
        for (int step = 0; step < (keys.size() > 1000 ? STEPS / 3 : STEPS); step++) {
            change();
            check();
        }
        assertThat(Check.run(table, ProgressListener.NONE).faults()).isEmpty();
        history.forEach((id, rows) -> assertThat(
                        Rows.sorted(Rows.readAll(table.newScan().atSnapshot(id).read())))
                .isEqualTo(rows));
    }

    private TableDefinition definition() {
        List<Field> fields = new ArrayList<>();
        fields.add(Field.of("p", data.oneOf(List.of(DataTypes.STRING, DataTypes.INT, DataTypes.DATE))));
        for (String name : List.of("k1", "k2", "a", "b")) {
            fields.add(Field.of(name, data.oneOf(RandomData.SCALAR_TYPES)));
        }
        fields.add(Field.of("n", data.oneOf(RandomData.NESTED_TYPES)));
        Collections.shuffle(fields, random);
        TableDefinition definition = TableDefinition.of(RowType.of(fields))
                .withOption("target-file-size", data.oneOf(List.of("4 kb", "32 kb", "128 mb")))
                .withOption("num-sorted-run.compaction-trigger", data.oneOf(List.of("2", "3", "5")))
                .withOption("manifest.merge-min-count", data.oneOf(List.of("2", "30")))
                .withOption("metadata.stats-mode", data.oneOf(List.of("truncate(1)", "truncate(16)", "counts", "full")))
                .withOption("write-only", String.valueOf(random.nextInt(4) == 0));
        boolean partitioned = random.nextBoolean();
        definition = partitioned ? definition.partitionedBy("p") : definition;
        if (random.nextInt(4) == 0) {
            return definition;
        }
        String producer = data.oneOf(List.of("none", "none", "input", "lookup", "full-compaction"));
        definition = definition.withOption("changelog-producer", producer);
        if (!producer.equals("full-compaction") && random.nextInt(3) == 0) {
            definition = definition.withOptions(Map.of(
                    "deletion-vectors.enabled",
                    "true",
                    "write-only",
                    "false",
                    "deletion-vectors.bitmap64",
                    String.valueOf(random.nextBoolean())));
        }
        definition = partitioned ? definition.withPrimaryKey("k1", "p", "k2") : definition.withPrimaryKey("k1", "k2");
        return random.nextBoolean()
                ? definition.withOption("bucket", data.oneOf(List.of("1", "3")))
                : definition
                        .withOption("dynamic-bucket.target-row-num", data.oneOf(List.of("5000", "2000000")))
                        .withOption("dynamic-bucket.max-buckets", "3")
                        .withOptions(random.nextBoolean() ? Map.of("dynamic-bucket.target-row-num", "20") : Map.of());
    }

    private void change() {
        switch (random.nextInt(12)) {
            case 0 -> table.planCompaction().run();
            case 1 -> overwrite();
            case 2 -> commitInAnotherOrder();
            case 3 -> compactWhileWriting();
            case 4 -> reuseOneWriter();
            default -> write();
        }
    }

    private void write() {
        Batch[] batches =
                Stream.generate(this::batch).limit(1 + random.nextInt(3)).toArray(Batch[]::new);
        table.write(batches);
        Arrays.stream(batches).forEach(model::apply);
    }

    private void overwrite() {
        Batch batch = batch();
        Commit commit = table.newCommit().add(prepare(table, batch));
        if (random.nextBoolean()) {
            commit.overwriteAll().commit();
            model.clear();
        } else {
            commit.overwriteWrittenPartitions().commit();
            model.clearPartitionsOf(batch);
        }
        model.apply(batch);
    }

    /** Several writers start from one snapshot. Whichever is committed later must win. */
    private void commitInAnotherOrder() {
        List<Map.Entry<Batch, CommitMessage>> writes = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Batch batch = batch();
            writes.add(Map.entry(batch, shipped(prepare(table, batch), CommitMessage.class)));
        }
        Collections.shuffle(writes, random);
        table.newCommit().add(writes.get(0).getValue()).commit();
        table.newCommit()
                .add(writes.get(1).getValue())
                .add(writes.get(2).getValue())
                .commit();
        writes.forEach(write -> model.apply(write.getKey()));
    }

    private void compactWhileWriting() {
        Compaction compaction = table.planCompaction();
        if (random.nextInt(3) == 0) {
            overwrite();
        } else {
            write();
        }
        try {
            compaction.run();
        } catch (TarnException e) {
            assertThat(e.code()).isEqualTo(ErrorCode.COMMIT_CONFLICT);
        }
    }

    /** A streaming writer, whose messages are committed late, or never, while others write too. */
    private void reuseOneWriter() {
        Deque<Map.Entry<Batch, CommitMessage>> pending = new ArrayDeque<>();
        try (TableWriter writer = table.newWriter()) {
            for (int i = 0; i < 3; i++) {
                Batch batch = batch();
                writer.write(batch);
                pending.add(Map.entry(batch, writer.prepareCommit()));
                switch (random.nextInt(5)) {
                    case 0 ->
                        table.newCommit().add(pending.removeLast().getValue()).abort();
                    case 1 -> write();
                    case 2 -> commitAll(pending);
                    default -> {}
                }
            }
        }
        commitAll(pending);
    }

    private void commitAll(Deque<Map.Entry<Batch, CommitMessage>> pending) {
        for (var write = pending.poll(); write != null; write = pending.poll()) {
            table.newCommit().add(write.getValue()).commit();
            model.apply(write.getKey());
        }
    }

    private Batch batch() {
        BatchBuilder builder = new BatchBuilder(type);
        int partition = type.indexOf("p");
        boolean deletes = table.schema().hasPrimaryKey() && random.nextBoolean();
        for (int i = random.nextInt(random.nextBoolean() ? 8 : keys.size()); i > 0; i--) {
            List<Object> row = data.row(type);
            int keyNumber = random.nextInt(keys.size());
            for (int column : type.indexesOf(List.of("k1", "k2"))) {
                row.set(column, keys.get(keyNumber).get(column));
            }
            row.set(partition, keys.get(random.nextInt(3)).get(partition));
            builder.addRow(deletes ? data.oneOf(List.of(RowKind.values())) : RowKind.INSERT, row);
        }
        return builder.build();
    }

    private void check() {
        List<Object> expected = Rows.sorted(model.rows());
        assertThat(Rows.sorted(TableFixtures.read(table))).isEqualTo(expected);
        table.latestSnapshot().filter(snapshot -> random.nextInt(4) == 0).ifPresent(snapshot -> {
            history.put(snapshot.id(), expected);
            assertThat(snapshot.totalRecordCount()).isEqualTo(ManifestEntry.rowCount(TableFixtures.liveFiles(table)));
        });
        for (int i = 0; i < 3; i++) {
            checkFiltered(predicate(2));
        }
    }

    /** The model filters every row, so this compares pruning with none. */
    private void checkFiltered(Predicate predicate) {
        List<String> columns = new ArrayList<>(type.names());
        Collections.shuffle(columns, random);
        columns = columns.subList(0, random.nextInt(columns.size()));
        Scan scan = table.newScan().filter(predicate).select(columns);
        List<Split> splits =
                scan.plan().stream().map(split -> shipped(split, Split.class)).toList();
        assertThat(Rows.sorted(Rows.readAll(BatchReader.concat(splits, scan::read))))
                .as("%s where %s", columns, predicate)
                .isEqualTo(Rows.sorted(model.select(columns, predicate)));
    }

    private Predicate predicate(int depth) {
        String column = data.oneOf(List.of("p", "k1", "k2", "a", "b"));
        List<Object> sample = model.rows().isEmpty() ? data.row(type) : data.oneOf(model.rows());
        Object literal = sample.get(type.indexOf(column));
        return switch (random.nextInt(depth == 0 ? 5 : 9)) {
            case 0 -> Predicate.isNull(random.nextBoolean() ? column : "n");
            case 1 -> Predicate.in(column, Rows.row(literal, data.row(type).get(type.indexOf(column))));
            case 2 ->
                Predicate.and(
                        Predicate.equal("k1", sample.get(type.indexOf("k1"))),
                        Predicate.equal("k2", sample.get(type.indexOf("k2"))));
            case 3, 4 -> new Predicate.Comparison(column, data.oneOf(List.of(Predicate.Operator.values())), literal);
            case 5 -> Predicate.not(predicate(depth - 1));
            case 6 -> Predicate.or(predicate(depth - 1), predicate(depth - 1));
            default -> Predicate.and(predicate(depth - 1), predicate(depth - 1));
        };
    }
}
