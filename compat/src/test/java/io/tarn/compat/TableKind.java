package io.tarn.compat;

import io.tarn.schema.TableDefinition;
import io.tarn.testing.RandomData;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The kinds of table that both systems write. */
enum TableKind {
    APPEND(Map.of()),
    FIXED_BUCKETS(Map.of("bucket", "3")),
    /** With buckets small enough that writers open new ones and must find old keys through each other's index. */
    DYNAMIC_BUCKETS(Map.of("dynamic-bucket.target-row-num", "20"));

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, String> options;

    TableKind(Map<String, String> options) {
        this.options = options;
    }

    /** A table of a key {@code k}, a partition key {@code p} and these columns. */
    TableDefinition of(DataType keyType, DataType partitionType, List<Field> values) {
        List<Field> columns = new ArrayList<>(List.of(Field.of("k", keyType), Field.of("p", partitionType)));
        columns.addAll(values);
        TableDefinition table =
                TableDefinition.of(RowType.of(columns)).partitionedBy("p").withOptions(options);
        return this == APPEND ? table : table.withPrimaryKey("k", "p");
    }

    TableDefinition ofAllTypes() {
        return of(DataTypes.BIGINT, DataTypes.STRING, RandomData.allTypes().fields());
    }

    TableDefinition simple() {
        return of(DataTypes.INT, DataTypes.INT, List.of(Field.of("v", DataTypes.STRING)));
    }
}
