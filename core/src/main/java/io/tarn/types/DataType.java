package io.tarn.types;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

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

    /** Whether this type, or any within it, is of a kind. */
    default boolean contains(TypeKind wanted) {
        return kind() == wanted || children().stream().anyMatch(child -> child.contains(wanted));
    }

    /** This type after a change to each type within it, innermost first, and then to itself. */
    default DataType transform(UnaryOperator<DataType> change) {
        DataType rebuilt = this;
        if (this instanceof RowType row) {
            rebuilt = new RowType(
                    row.fields().stream()
                            .map(field -> field.withType(field.type().transform(change)))
                            .toList(),
                    nullable());
        } else if (this instanceof ArrayType array) {
            rebuilt = new ArrayType(array.element().transform(change), nullable());
        } else if (this instanceof MapType map) {
            rebuilt = new MapType(map.key().transform(change), map.value().transform(change), nullable());
        } else if (this instanceof MultisetType multiset) {
            rebuilt = new MultisetType(multiset.element().transform(change), nullable());
        }
        return change.apply(rebuilt);
    }
}
