package io.tarn.testing.model;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.internal.schema.BucketMode;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A table's definition and its rows, drawn from a seed. Consecutive seeds pair every engine with every bucket mode. */
final class RandomTable {
    // Field ids. The amount is summed or grouped, and the order is a sequence.
    static final int PARTITION = 0;
    static final int ORDER = 3;
    static final int AMOUNT = 4;

    static final String OLD_DAY = "2001-01-01";
    private static final String FUTURE_DAY = "2999-01-01";

    final Merging merging;
    final BucketMode mode;
    private final RandomData data;
    private final Random random;
    private final Map<String, String> options = new TreeMap<>();
    private final TableDefinition definition;
    private final List<Object> partitions;
    private final List<List<Object>> keys;
    private final List<String> formats;

    RandomTable(long seed, RandomData data, List<String> formats) {
        this.data = data;
        this.formats = formats;
        random = data.random();
        List<Merging> engines = List.of(Merging.values());
        merging = engines.get((int) (seed % engines.size()));
        List<BucketMode> modes = switch (merging) {
            case APPEND -> List.of(BucketMode.UNAWARE, BucketMode.FIXED);
            case SEQUENCE_FIELD -> List.of(BucketMode.FIXED, BucketMode.DYNAMIC, BucketMode.POSTPONE);
            default -> List.of(BucketMode.FIXED, BucketMode.DYNAMIC, BucketMode.POSTPONE, BucketMode.CROSS_PARTITION);
        };
        mode = modes.get((int) (seed / engines.size() % modes.size()));
        options.putAll(merging.options());
        chooseFiles();
        chooseChanges();
        DataType firstKey = chooseBuckets();
        DataType partition = data.oneOf(List.of(DataTypes.STRING, DataTypes.INT, DataTypes.DATE));
        definition = withKeys(TableDefinition.of(
                        Field.of("p", partition),
                        Field.of("k1", firstKey),
                        Field.of("k2", scalar()),
                        Field.of("g", DataTypes.INT),
                        Field.of("s", DataTypes.INT),
                        Field.of("a", scalar()),
                        Field.of("n", storable(RandomData.NESTED_TYPES)))
                .withOptions(options));
        partitions = partitionValues(definition.primaryKey().contains("p") ? partition.notNull() : partition);
        keys = data.rows(
                RowType.of(definition.columns().select(List.of("k1", "k2")).fields().stream()
                        .map(key -> Field.of(
                                key.name(),
                                merging == Merging.APPEND
                                        ? key.type()
                                        : key.type().notNull()))
                        .toList()),
                seed % 41 == 1 ? 9_000 : 120);
    }

    TableDefinition definition() {
        return definition;
    }

    boolean isLarge() {
        return keys.size() > Batch.DEFAULT_ROWS;
    }

    String format() {
        return data.oneOf(formats);
    }

    DataType scalar() {
        return storable(RandomData.SCALAR_TYPES);
    }

    /** Avro holds no nanoseconds. */
    private DataType storable(List<? extends DataType> types) {
        return data.oneOf(types.stream()
                .filter(type -> !formats.contains("avro") || !type.toString().contains("(9)"))
                .toList());
    }

    private void choose(String key, String... values) {
        options.put(key, data.oneOf(List.of(values)));
    }

    private void chooseFiles() {
        options.put("file.format", format());
        choose("target-file-size", "4 kb", "32 kb", "128 mb");
        choose("num-sorted-run.compaction-trigger", "2", "3", "5");
        choose("manifest.merge-min-count", "2", "30");
        choose("metadata.stats-mode", "truncate(1)", "truncate(16)", "counts", "full");
        choose("index-file-in-data-file-dir", "false", "false", "true");
        if (random.nextInt(3) == 0) {
            options.putAll(TableFixtures.options("snapshot.num-retained.min=1 snapshot.num-retained.max=8"));
        }
    }

    private void chooseChanges() {
        switch (merging) {
            case APPEND -> choose("changelog-producer", "none");
            case FIRST_ROW -> choose("changelog-producer", "none", "lookup");
            default -> choose("changelog-producer", "none", "input", "lookup", "full-compaction");
        }
        if (merging == Merging.FIRST_ROW) {
            return;
        }
        if (!options.containsValue("full-compaction") && random.nextInt(5) < 2) {
            options.put("deletion-vectors.enabled", "true");
            choose("deletion-vectors.bitmap64", "false", "true");
        } else {
            choose("write-only", "false", "false", "false", "true");
        }
    }

    /** Returns a type for the first key column that the bucket function takes. */
    private DataType chooseBuckets() {
        switch (mode) {
            case FIXED -> choose("bucket", "1", "3");
            case POSTPONE -> {
                options.put("bucket", "-2");
                choose("postpone.target-row-num-per-bucket", "20", "5000");
                options.put("postpone.batch-write-fixed-bucket.max-parallelism", "4");
            }
            case DYNAMIC, CROSS_PARTITION -> {
                choose("dynamic-bucket.target-row-num", "20", "5000");
                options.put("dynamic-bucket.max-buckets", "3");
            }
            case UNAWARE -> {}
        }
        if (!mode.hasBucketCounts() || (merging != Merging.APPEND && random.nextInt(3) == 0)) {
            return scalar();
        }
        options.put("bucket-key", "k1");
        choose("bucket-function.type", "default", "mod", "hive");
        return options.containsValue("mod")
                ? data.oneOf(List.of(DataTypes.INT, DataTypes.BIGINT))
                : storable(RandomData.SCALAR_TYPES.stream()
                        .filter(type -> !type.kind().isTimestamp())
                        .toList());
    }

    private TableDefinition withKeys(TableDefinition plain) {
        boolean moves = mode == BucketMode.CROSS_PARTITION;
        boolean isPartitioned = moves || random.nextInt(3) > 0;
        TableDefinition table = isPartitioned ? plain.partitionedBy("p") : plain;
        if (merging == Merging.APPEND) {
            return table;
        }
        return isPartitioned && !moves ? table.withPrimaryKey("k1", "p", "k2") : table.withPrimaryKey("k1", "k2");
    }

    /** Of dates and text, exactly one is old enough to expire. */
    private List<Object> partitionValues(DataType type) {
        if (definition.partitionKeys().isEmpty()) {
            // Engines would merge it as any other column.
            return List.of(data.value(type.notNull()));
        }
        return switch (type.kind()) {
            case INT -> Rows.row(data.value(type), data.value(type), data.value(type));
            case DATE ->
                Rows.row(
                        LocalDate.parse(OLD_DAY),
                        LocalDate.parse(FUTURE_DAY),
                        type.nullable() ? null : LocalDate.parse(FUTURE_DAY).plusDays(1));
            default -> Rows.row(OLD_DAY, FUTURE_DAY, data.value(type));
        };
    }

    Object partition() {
        return data.oneOf(partitions);
    }

    /** Only rows whose result does not depend on when compaction runs. */
    Batch batch(RowType type) {
        BatchBuilder builder = new BatchBuilder(type);
        boolean hasKinds = merging == Merging.DEDUPLICATE && random.nextBoolean();
        for (int i = random.nextInt(random.nextInt(3) == 0 ? 8 : keys.size()); i > 0; i--) {
            builder.addRow(hasKinds ? data.oneOf(List.of(RowKind.values())) : RowKind.INSERT, row(type));
        }
        return builder.build();
    }

    List<Object> row(RowType type) {
        List<Object> key = data.oneOf(keys);
        Integer order = random.nextInt(4) == 0 ? null : random.nextInt(9);
        Integer amount = random.nextInt(4) == 0 || (merging == Merging.SEQUENCE_GROUP && order == null)
                ? null
                : random.nextInt(9);
        return type.fields().stream()
                .map(field -> switch (field.id()) {
                    case PARTITION -> partition();
                    case 1, 2 -> key.get(field.id() - 1);
                    case ORDER -> TableModel.typed(field.type(), order);
                    case AMOUNT -> TableModel.typed(field.type(), amount);
                    default -> data.value(field.type());
                })
                .toList();
    }

    @Override
    public String toString() {
        return merging + " " + mode + " " + definition.columns() + " " + definition.primaryKey() + " " + options;
    }
}
