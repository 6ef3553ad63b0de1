package io.tarn.internal.system;

import io.tarn.data.Values;
import io.tarn.data.VectorBuilder;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.cast.PaimonText;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.layout.PartitionNames;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.Stats;
import io.tarn.internal.store.TableStore;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells partitions, keys and statistics as Paimon's system tables do. */
record MetadataText(TableStore store) {
    private static final String NULL = "null";

    /** As {@code {a, 2024-02-29}}. */
    String partition(BinaryRow partition) {
        RowType type = store.schema().partitionType();
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int field = 0; field < partition.fieldCount(); field++) {
            text.add(partitionValue(type, partition, field, NULL));
        }
        return text.toString();
    }

    /** As {@code p=a/day=2024-02-29}, with nothing escaped. */
    String partitionPath(BinaryRow partition) {
        RowType type = store.schema().partitionType();
        String absent = LayoutOptions.DEFAULT_PARTITION_NAME.get(store.options());
        return IntStream.range(0, type.size())
                .mapToObj(field -> type.field(field).name() + "=" + partitionValue(type, partition, field, absent))
                .collect(Collectors.joining("/"));
    }

    /** As {@code [1, a]}; none in an append table. */
    @Nullable
    String key(DataFile file, BinaryRow key) {
        RowType type = store.schemas().read(file.schemaId()).keyType();
        return type.size() == 0
                ? null
                : IntStream.range(0, type.size())
                        .mapToObj(field -> stored(value(type.typeAt(field), key, field)))
                        .collect(Collectors.joining(", ", "[", "]"));
    }

    String nullCounts(DataFile file) {
        return byColumn(file, String.valueOf(file.rowCount()), (type, field) -> {
            long count = file.valueStats().nullCount(field);
            return count == Zones.UNKNOWN ? NULL : String.valueOf(count);
        });
    }

    String bounds(DataFile file, Function<Stats, BinaryRow> end) {
        BinaryRow bounds = end.apply(file.valueStats());
        return byColumn(
                file, NULL, (type, field) -> field < bounds.fieldCount() ? stored(value(type, bounds, field)) : NULL);
    }

    /** As {@code {a=1, b=2}}, for today's columns in order of name. */
    private String byColumn(DataFile file, String ifAddedLater, BiFunction<DataType, Integer, String> statistic) {
        RowType then = store.schemas().read(file.schemaId()).columns();
        List<String> covered = Objects.requireNonNullElse(file.valueStatsColumns(), then.names());
        Map<Integer, String> byId = new HashMap<>();
        then.fields().forEach(column -> byId.put(column.id(), NULL));
        for (int field = 0; field < covered.size(); field++) {
            Field column = then.field(then.indexOf(covered.get(field)));
            byId.put(column.id(), statistic.apply(column.type(), field));
        }
        Map<String, String> byName = new TreeMap<>();
        store.schema()
                .columns()
                .fields()
                .forEach(column -> byName.put(column.name(), byId.getOrDefault(column.id(), ifAddedLater)));
        return byName.toString();
    }

    private static String partitionValue(RowType type, BinaryRow partition, int field, String ifNull) {
        Object value = value(type.typeAt(field), partition, field);
        return value == null ? ifNull : PaimonText.format((ScalarType) type.typeAt(field), value);
    }

    private static @Nullable Object value(DataType type, BinaryRow row, int field) {
        if (!(type instanceof ScalarType)) {
            return null;
        }
        VectorBuilder values = VectorBuilder.of(type);
        row.copyField(field, type, values);
        return Values.get(type, values.build(), 0);
    }

    /** Dates and times are numbers here. Binary is in hexadecimal, where Paimon prints an object's address. */
    private static String stored(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value == null ? NULL : PartitionNames.legacyText(value);
    }
}
