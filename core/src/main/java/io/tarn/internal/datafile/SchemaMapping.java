package io.tarn.internal.datafile;

import io.tarn.error.TarnException;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** Spells wanted columns as a file of an older schema names them. Columns are matched by id, at every depth. */
final class SchemaMapping {
    private SchemaMapping() {}

    /** The same structure as {@code wanted}, with the stored names. A field added since gets a name no file has. */
    static RowType asStored(RowType wanted, RowType stored) {
        List<Field> fields = new ArrayList<>();
        for (Field field : wanted.fields()) {
            int index = indexOfId(stored, field.id());
            if (SystemColumns.includes(field)) {
                fields.add(field);
            } else if (index < 0) {
                fields.add(Field.of(
                        field.id(),
                        "_KEY_ADDED_LATER_" + field.id(),
                        field.type().withNullable(true)));
            } else {
                Field old = stored.field(index);
                fields.add(Field.of(field.id(), old.name(), asStored(field.name(), field.type(), old.type())));
            }
        }
        return new RowType(fields, wanted.nullable());
    }

    private static DataType asStored(String name, DataType wanted, DataType stored) {
        if (wanted instanceof RowType row && stored instanceof RowType old) {
            return asStored(row, old);
        }
        if (wanted instanceof ArrayType array && stored instanceof ArrayType old) {
            return new ArrayType(asStored(name, array.element(), old.element()), wanted.nullable());
        }
        if (wanted instanceof MultisetType multiset && stored instanceof MultisetType old) {
            return new MultisetType(asStored(name, multiset.element(), old.element()), wanted.nullable());
        }
        if (wanted instanceof MapType map && stored instanceof MapType old) {
            return new MapType(
                    asStored(name, map.key(), old.key()), asStored(name, map.value(), old.value()), wanted.nullable());
        }
        if (!holdsSameValues(stored, wanted)) {
            throw TarnException.unsupported("Column " + name + " was changed from " + stored + " to " + wanted
                    + ", and Tarn does not support changed column types. Rewrite the table with Paimon first.");
        }
        return wanted;
    }

    static boolean holdsSameValues(DataType stored, DataType wanted) {
        return stored instanceof ScalarType && stored.notNull().equals(wanted.notNull());
    }

    static int indexOfId(RowType type, int id) {
        for (int i = 0; i < type.size(); i++) {
            if (type.field(i).id() == id) {
                return i;
            }
        }
        return -1;
    }
}
