package io.tarn.table;

import static io.tarn.testing.TableFixtures.NAME;

import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.operation.Reorganise;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.model.TableModel;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.Arrays;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes seeded random changes to a table of the columns p, k and v, and to its model. */
final class RandomHistory {
    private static final int PARTITIONS = 3;
    private static final int KEYS = 12;

    final Random random;
    private final Catalog catalog;
    private final TableModel model;
    private final StringJoiner steps;
    private Table table;

    /** @param key the primary key's columns, separated by spaces; null for an append table */
    RandomHistory(Catalog catalog, @Nullable String key, String options, long seed) {
        this.catalog = catalog;
        random = new Random(seed);
        steps = new StringJoiner(", ", "seed " + seed + ": ", "");
        table = catalog.createTable(
                NAME,
                TableDefinition.of(
                                Field.of("p", DataTypes.INT),
                                Field.of("k", DataTypes.INT),
                                Field.of("v", DataTypes.INT))
                        .partitionedBy("p")
                        .withPrimaryKey(key == null ? new String[0] : key.split(" ", -1))
                        .withOptions(TableFixtures.options(options)));
        model = new TableModel(table.schema());
    }

    /** The seeds of a test: its own, and more with {@code -Dtarn.seeds}. */
    static long[] seeds(Object... parameters) {
        long first = Arrays.toString(parameters).hashCode();
        return LongStream.range(first, first + Integer.getInteger("tarn.seeds", 1))
                .toArray();
    }

    Table table() {
        return table;
    }

    TableModel model() {
        return model;
    }

    void write() {
        steps.add("write");
        Batch rows = rows(table.schema().hasPrimaryKey(), PARTITIONS);
        table.write(rows);
        model.apply(rows);
    }

    void overwrite() {
        steps.add("overwrite");
        Batch rows = rows(false, 1 + random.nextInt(2));
        table.newCommit()
                .add(TableFixtures.prepare(table, rows))
                .overwriteWrittenPartitions()
                .commit();
        model.clearPartitionsOf(rows);
        model.apply(rows);
    }

    void delete() {
        Predicate rows = random.nextInt(3) == 0
                ? Predicate.equal("p", random.nextInt(PARTITIONS))
                : Predicate.equal("v", random.nextInt(3));
        steps.add("delete " + rows);
        table.editor().delete(rows);
        model.delete(rows);
    }

    void compact() {
        steps.add("compact");
        table.planCompaction().run();
    }

    /** Tables without a bucket count are compacted instead. */
    void rescale() {
        if (buckets() == -1) {
            compact();
            return;
        }
        steps.add("rescale");
        Reorganise.rescale(catalog, NAME, Predicate.and(), 1 + random.nextInt(3));
        table = catalog.table(NAME);
    }

    private int buckets() {
        return Integer.parseInt(table.schema().options().getOrDefault("bucket", "-1"));
    }

    private Batch rows(boolean withRetractions, int partitions) {
        BatchBuilder rows = new BatchBuilder(table.schema().columns());
        for (int count = 1 + random.nextInt(KEYS); count > 0; count--) {
            RowKind kind = withRetractions && random.nextInt(3) == 0 ? RowKind.of(random.nextInt(4)) : RowKind.INSERT;
            Integer value = random.nextInt(5) == 0 ? null : random.nextInt(3);
            rows.addRow(kind, Rows.row(random.nextInt(partitions), random.nextInt(KEYS), value));
        }
        return rows.build();
    }

    @Override
    public String toString() {
        return steps.toString();
    }
}
