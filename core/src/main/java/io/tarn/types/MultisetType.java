package io.tarn.types;

import java.util.List;

/** Elements and how often each occurs. */
public record MultisetType(DataType element, boolean nullable) implements DataType {
    @Override
    public TypeKind kind() {
        return TypeKind.MULTISET;
    }

    @Override
    public Layout layout() {
        return Layout.LIST;
    }

    @Override
    public MultisetType withNullable(boolean nullable) {
        return new MultisetType(element, nullable);
    }

    /** The map from element to count that holds this type's values. */
    public MapType asMap() {
        return new MapType(element, DataTypes.INT.notNull(), nullable);
    }

    @Override
    public List<DataType> children() {
        return asMap().children();
    }

    @Override
    public String toString() {
        return DataTypes.spell("MULTISET<" + element + ">", nullable);
    }
}
