package io.tarn.bench.paimon;

import io.tarn.schema.TableDefinition;
import io.tarn.types.ArrayType;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import java.util.stream.IntStream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeJsonParser;
import org.apache.paimon.types.DataTypes;

/** Turns Tarn's types and table definitions into Paimon's. */
final class PaimonTypes {
    private PaimonTypes() {}

    static Schema schema(TableDefinition definition) {
        Schema.Builder schema = Schema.newBuilder()
                .primaryKey(definition.primaryKey())
                .partitionKeys(definition.partitionKeys())
                .options(definition.options());
        definition.columns().fields().forEach(field -> schema.column(field.name(), convert(field.type())));
        return schema.build();
    }

    static org.apache.paimon.types.RowType rowType(RowType type) {
        return schema(TableDefinition.of(type)).rowType();
    }

    private static DataType convert(io.tarn.types.DataType type) {
        DataType converted;
        if (type instanceof ArrayType array) {
            converted = DataTypes.ARRAY(convert(array.element()));
        } else if (type instanceof MapType map) {
            converted = DataTypes.MAP(convert(map.key()), convert(map.value()));
        } else if (type instanceof RowType row) {
            converted = DataTypes.ROW(IntStream.range(0, row.size())
                    .mapToObj(i -> new DataField(i, row.field(i).name(), convert(row.typeAt(i))))
                    .toArray(DataField[]::new));
        } else {
            converted = DataTypeJsonParser.parseAtomicTypeSQLString(type.toString());
        }
        return converted.copy(type.nullable());
    }
}
