package io.tarn.data;

import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.List;

/** Whether two values are the same, at any depth. Nulls equal each other, and a map's order does not count. */
public final class ValueEquality {
    private ValueEquality() {}

    public static boolean equal(DataType type, Vector a, int rowA, Vector b, int rowB) {
        if (a.isNull(rowA) || b.isNull(rowB)) {
            return a.isNull(rowA) && b.isNull(rowB);
        }
        if (a instanceof RowVector rows) {
            return equalRows((RowType) type, rows.fields(), rowA, ((RowVector) b).fields(), rowB);
        }
        if (a instanceof ListVector lists) {
            return equalLists(type, lists, rowA, (ListVector) b, rowB);
        }
        return ValueOrder.compare(type.kind(), a, rowA, b, rowB) == 0;
    }

    public static boolean equalRows(RowType type, List<Vector> a, int rowA, List<Vector> b, int rowB) {
        for (int i = 0; i < type.size(); i++) {
            if (!equal(type.typeAt(i), a.get(i), rowA, b.get(i), rowB)) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalLists(DataType type, ListVector a, int rowA, ListVector b, int rowB) {
        int fromA = a.offsets()[rowA];
        int fromB = b.offsets()[rowB];
        int count = a.offsets()[rowA + 1] - fromA;
        if (count != b.offsets()[rowB + 1] - fromB) {
            return false;
        }
        DataType element = type.children().get(0);
        int candidates = type.kind() == TypeKind.ARRAY ? 1 : count;
        for (int i = 0; i < count; i++) {
            int tried = 0;
            // Equal maps nearly always list their entries alike, so the search starts at the same place.
            while (tried < candidates
                    && !equal(element, a.elements(), fromA + i, b.elements(), fromB + (i + tried) % count)) {
                tried++;
            }
            if (tried == candidates) {
                return false;
            }
        }
        return true;
    }
}
