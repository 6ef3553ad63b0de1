package io.tarn.internal.merge;

import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Compares whole keys, each a row of key columns. */
public final class KeyOrder {
    private final RowType type;
    private final TypeKind[] kinds;

    public KeyOrder(RowType keyType) {
        type = keyType;
        kinds = new TypeKind[keyType.size()];
        Arrays.setAll(kinds, i -> keyType.typeAt(i).kind());
    }

    /** The first index below {@code count} from which on a test holds, or {@code count}. */
    public static int firstWhere(int count, IntPredicate holds) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    public int compare(List<Vector> a, int rowA, List<Vector> b, int rowB) {
        for (int i = 0; i < kinds.length; i++) {
            int order = ValueOrder.compare(kinds[i], a.get(i), rowA, b.get(i), rowB);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Decodes one key of each file, such as its first. */
    public List<Vector> keysOf(List<ManifestEntry> files, Function<DataFile, BinaryRow> key) {
        return BinaryRow.toBatch(
                        type,
                        files.stream().map(entry -> key.apply(entry.file())).toList())
                .columns();
    }
}
