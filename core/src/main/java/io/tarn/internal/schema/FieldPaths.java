package io.tarn.internal.schema;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Edits the field that a path names, at any depth. A map's key and a multiset's element cannot be entered. */
public final class FieldPaths {
    private FieldPaths() {}

    /** What a path may name within a type. An array's element and a map's value appear as fields. */
    public static RowType stepsFrom(DataType type) {
        if (type instanceof ArrayType array) {
            return RowType.of(Field.of("element", array.element()));
        }
        if (type instanceof MapType map) {
            return RowType.of(Field.of("value", map.value()));
        }
        return type instanceof RowType row ? row : RowType.of();
    }

    /** Replaces the type at a path. */
    static DataType editType(DataType type, List<String> path, UnaryOperator<DataType> edit) {
        if (path.isEmpty()) {
            return edit.apply(type);
        }
        RowType steps = stepsFrom(type);
        int index = indexIn(steps, path.get(0));
        DataType edited = editType(steps.typeAt(index), path.subList(1, path.size()), edit);
        if (type instanceof ArrayType) {
            return new ArrayType(edited, type.nullable());
        }
        if (type instanceof MapType map) {
            return new MapType(map.key(), edited, type.nullable());
        }
        List<Field> fields = new ArrayList<>(steps.fields());
        fields.set(index, fields.get(index).withType(edited));
        return new RowType(fields, type.nullable());
    }

    /** Lets {@code edit} change the list of fields of the row at a path. */
    static RowType editRow(RowType columns, List<String> path, Consumer<List<Field>> edit) {
        return (RowType) editType(columns, path, type -> {
            if (!(type instanceof RowType row)) {
                throw TarnException.invalidArgument("'" + String.join(".", path) + "' has the type " + type
                        + ", not ROW. Name a field of a ROW, as in v.f, v.element.f or v.value.f.");
            }
            List<Field> fields = new ArrayList<>(row.fields());
            edit.accept(fields);
            return new RowType(fields, row.nullable());
        });
    }

    static int indexIn(RowType row, String name) {
        int index = row.find(name);
        if (index < 0) {
            throw TarnException.invalidArgument(
                    "There is no column or field '" + name + "'." + Suggestions.hint(name, row.names()));
        }
        return index;
    }
}
