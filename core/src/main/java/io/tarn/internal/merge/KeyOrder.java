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

/** Compares whole keys, each a row of key columns. */
final class KeyOrder {
    private final RowType type;
    private final TypeKind[] kinds;

    KeyOrder(RowType keyType) {
        type = keyType;
        kinds = new TypeKind[keyType.size()];
        Arrays.setAll(kinds, i -> keyType.typeAt(i).kind());
    }

    int compare(List<Vector> a, int rowA, List<Vector> b, int rowB) {
        for (int i = 0; i < kinds.length; i++) {
            int order = ValueOrder.compare(kinds[i], a.get(i), rowA, b.get(i), rowB);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Decodes one key of each file, such as its first. */
    List<Vector> keysOf(List<ManifestEntry> files, Function<DataFile, BinaryRow> key) {
        return BinaryRow.toBatch(
                        type,
                        files.stream().map(entry -> key.apply(entry.file())).toList())
                .columns();
    }
}
