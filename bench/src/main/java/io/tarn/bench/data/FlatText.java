package io.tarn.bench.data;

import io.tarn.data.BytesVector;
import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;

/** Rewrites text with each value's own bytes in row order, so that a writer is handed no dictionary for free. */
final class FlatText {
    private FlatText() {}

    static Vector flatten(Vector vector) {
        if (vector instanceof BytesVector text) {
            return flattenText(text);
        }
        if (vector instanceof ListVector lists) {
            return new ListVector(lists.size(), lists.offsets(), flatten(lists.elements()), lists.nulls());
        }
        if (vector instanceof RowVector rows) {
            return new RowVector(
                    rows.size(), rows.fields().stream().map(FlatText::flatten).toList(), rows.nulls());
        }
        return vector;
    }

    private static BytesVector flattenText(BytesVector text) {
        long[] spans = new long[text.size()];
        int end = 0;
        for (int row = 0; row < spans.length; row++) {
            int length = text.isNull(row) ? 0 : BytesVector.lengthOf(text.spanAt(row));
            spans[row] = BytesVector.span(end, length);
            end += length;
        }
        byte[] data = new byte[end];
        for (int row = 0; row < spans.length; row++) {
            int start = BytesVector.startOf(text.spanAt(row));
            System.arraycopy(
                    text.data(), start, data, BytesVector.startOf(spans[row]), BytesVector.lengthOf(spans[row]));
        }
        return new BytesVector(spans.length, data, spans, text.nulls());
    }
}
