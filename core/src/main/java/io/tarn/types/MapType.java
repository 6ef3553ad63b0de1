package io.tarn.types;

import java.util.List;

/** Keys and their values. A key is never null, whatever its type says: files cannot store one. */
public record MapType(DataType key, DataType value, boolean nullable) implements DataType {
    @Override
    public TypeKind kind() {
        return TypeKind.MAP;
    }

    @Override
    public Layout layout() {
        return Layout.LIST;
    }

    @Override
    public MapType withNullable(boolean nullable) {
        return new MapType(key, value, nullable);
    }

    @Override
    public List<DataType> children() {
        return List.of(new RowType(List.of(Field.of("key", key.notNull()), Field.of("value", value)), false));
    }

    @Override
    public String toString() {
        return DataTypes.spell("MAP<" + key + ", " + value + ">", nullable);
    }
}
