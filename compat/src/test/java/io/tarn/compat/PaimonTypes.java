package io.tarn.compat;

import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypeJsonParser;

/** Tarn's types as Paimon's. */
final class PaimonTypes {
    private PaimonTypes() {}

    static org.apache.paimon.types.DataType of(DataType type) {
        if (type instanceof ArrayType array) {
            return new org.apache.paimon.types.ArrayType(type.nullable(), of(array.element()));
        }
        if (type instanceof MultisetType multiset) {
            return new org.apache.paimon.types.MultisetType(type.nullable(), of(multiset.element()));
        }
        if (type instanceof MapType map) {
            return new org.apache.paimon.types.MapType(type.nullable(), of(map.key()), of(map.value()));
        }
        if (type instanceof RowType row) {
            List<DataField> fields = new ArrayList<>();
            row.fields().forEach(field -> fields.add(new DataField(fields.size(), field.name(), of(field.type()))));
            return new org.apache.paimon.types.RowType(type.nullable(), fields);
        }
        return DataTypeJsonParser.parseAtomicTypeSQLString(type.toString());
    }
}
