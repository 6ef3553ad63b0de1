package io.tarn.types;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Named fields in order: the type of a table's rows, of a batch, or of a ROW column. */
public record RowType(List<Field> fields, boolean nullable) implements DataType {
    public RowType {
        fields = List.copyOf(fields);
    }

    public static RowType of(Field... fields) {
        return of(List.of(fields));
    }

    public static RowType of(List<Field> fields) {
        return new RowType(fields, true);
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public DataType typeAt(int index) {
        return fields.get(index).type();
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The position of the field with exactly this name, or -1. */
    public int find(String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    /** The position of the field with this id, or -1. */
    public int findId(int id) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).id() == id) {
                return i;
            }
        }
        return -1;
    }

    /** The position of the field with exactly this name; an error offers the nearest name. */
    public int indexOf(String name) {
        int index = find(name);
        if (index < 0) {
            throw TarnException.invalidArgument("There is no column '" + name + "'." + Suggestions.hint(name, names()));
        }
        return index;
    }

    public int[] indexesOf(List<String> names) {
        int[] indexes = new int[names.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = indexOf(names.get(i));
        }
        return indexes;
    }

    public RowType select(List<String> names) {
        return select(indexesOf(names));
    }

    public RowType select(int[] indexes) {
        Field[] selected = new Field[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            selected[i] = fields.get(indexes[i]);
        }
        return of(selected);
    }

    /** These fields without NOT NULL. The types within them stay as they are. */
    public RowType withNullableFields() {
        return of(fields.stream()
                .map(field -> field.withType(field.type().withNullable(true)))
                .toList());
    }

    /** These fields, then those of {@code more} whose names are new. */
    public RowType including(List<Field> more) {
        List<Field> all = new ArrayList<>(fields);
        for (Field field : more) {
            if (find(field.name()) < 0) {
                all.add(field);
            }
        }
        return of(all);
    }

    @Override
    public TypeKind kind() {
        return TypeKind.ROW;
    }

    @Override
    public Layout layout() {
        return Layout.ROW;
    }

    @Override
    public RowType withNullable(boolean nullable) {
        return new RowType(fields, nullable);
    }

    @Override
    public List<DataType> children() {
        return fields.stream().map(Field::type).toList();
    }

    @Override
    public String toString() {
        return DataTypes.spell(
                fields.stream().map(Field::toString).collect(Collectors.joining(", ", "ROW<", ">")), nullable);
    }
}
