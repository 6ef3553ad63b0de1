package io.tarn.internal.datafile;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.Retyping;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** Reads wanted columns from a file of an older schema. Fields are matched by id, at every depth. Not thread-safe. */
final class SchemaMapping {
    private final RowType wanted;
    private final RowType stored;
    private final boolean fileIsNewer;
    private final List<Cast> casts = new ArrayList<>();

    SchemaMapping(RowType wanted, RowType fileColumns, boolean fileIsNewer) {
        this.fileIsNewer = fileIsNewer;
        this.wanted = wanted;
        stored = asStored(wanted, fileColumns);
        for (int i = 0; i < wanted.size(); i++) {
            casts.add(cast(wanted.field(i).name(), stored.typeAt(i), wanted.typeAt(i)));
        }
    }

    /** The structure of the wanted columns, with the file's names and types. A field added since has a name no file has. */
    RowType stored() {
        return stored;
    }

    /** Turns a batch of {@link #stored()} into one of the wanted columns. */
    Batch convert(Batch batch, String file) {
        List<Vector> columns = new ArrayList<>(casts.size());
        for (int i = 0; i < casts.size(); i++) {
            String name = wanted.field(i).name();
            columns.add(casts.get(i).apply(batch.column(i), row -> "Retyped column " + name + " of " + file));
        }
        return new Batch(wanted, batch.rowCount(), columns);
    }

    /** Whether the file has a column under the same name and type, so that it can apply a filter on it. */
    static boolean isUnchanged(Field column, RowType fileColumns) {
        int index = fileColumns.findId(column.id());
        return SystemColumns.includes(column)
                || (index >= 0
                        && fileColumns.field(index).name().equals(column.name())
                        && Retyping.isSame(fileColumns.typeAt(index), column.type()));
    }

    private static RowType asStored(RowType wanted, RowType stored) {
        List<Field> fields = new ArrayList<>();
        for (Field field : wanted.fields()) {
            int index = stored.findId(field.id());
            if (SystemColumns.includes(field)) {
                fields.add(field);
            } else if (index < 0) {
                fields.add(Field.of(
                        field.id(),
                        "_KEY_ADDED_LATER_" + field.id(),
                        field.type().withNullable(true)));
            } else {
                Field old = stored.field(index);
                fields.add(Field.of(field.id(), old.name(), asStored(field.type(), old.type())));
            }
        }
        return new RowType(fields, stored.nullable());
    }

    private static DataType asStored(DataType wanted, DataType stored) {
        if (wanted instanceof RowType row && stored instanceof RowType old) {
            return asStored(row, old);
        }
        if (wanted instanceof ArrayType array && stored instanceof ArrayType old) {
            return new ArrayType(asStored(array.element(), old.element()), old.nullable());
        }
        if (wanted instanceof MultisetType multiset && stored instanceof MultisetType old) {
            return new MultisetType(asStored(multiset.element(), old.element()), old.nullable());
        }
        if (wanted instanceof MapType map && stored instanceof MapType old) {
            return new MapType(asStored(map.key(), old.key()), asStored(map.value(), old.value()), old.nullable());
        }
        return stored;
    }

    private Cast cast(String column, DataType from, DataType to) {
        if (from instanceof ScalarType source
                && to instanceof ScalarType target
                && Retyping.isPossible(source, target)) {
            if (fileIsNewer && !Retyping.widens(source, target)) {
                throw TarnException.invalidArgument("Column " + column + " was changed from " + to + " to " + from
                        + " after the table was loaded. Load the table again.");
            }
            return Retyping.cast(source, target);
        }
        if (from.kind() != to.kind() || from instanceof ScalarType) {
            throw TarnException.unsupported("Column " + column + " was changed from " + from + " to " + to
                    + ", and Tarn does not support that cast. Change it back, or compact the table with Paimon.");
        }
        List<DataType> sources = from.children();
        List<DataType> targets = to.children();
        List<Cast> children = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            children.add(cast(column, sources.get(i), targets.get(i)));
        }
        return Cast.ofChildren(from, children);
    }
}
