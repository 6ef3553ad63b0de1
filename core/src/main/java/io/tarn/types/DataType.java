package io.tarn.types;

import java.io.Serializable;
import java.util.List;

/** The type of a column. {@code toString} gives its SQL spelling. */
public sealed interface DataType extends Serializable permits ScalarType, ArrayType, MapType, MultisetType, RowType {
    TypeKind kind();

    Layout layout();

    boolean nullable();

    DataType withNullable(boolean nullable);

    default DataType notNull() {
        return withNullable(false);
    }

    /** The types of a vector's children: none for a scalar, one for {@link Layout#LIST}, the fields of a row. */
    List<DataType> children();
}
