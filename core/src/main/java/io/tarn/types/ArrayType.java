package io.tarn.types;

import java.util.List;

/** An ordered list of elements. */
public record ArrayType(DataType element, boolean nullable) implements DataType {
    @Override
    public TypeKind kind() {
        return TypeKind.ARRAY;
    }

    @Override
    public Layout layout() {
        return Layout.LIST;
    }

    @Override
    public ArrayType withNullable(boolean nullable) {
        return new ArrayType(element, nullable);
    }

    @Override
    public List<DataType> children() {
        return List.of(element);
    }

    @Override
    public String toString() {
        return DataTypes.spell("ARRAY<" + element + ">", nullable);
    }
}
