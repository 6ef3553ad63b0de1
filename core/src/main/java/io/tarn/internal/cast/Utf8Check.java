package io.tarn.internal.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;
import io.tarn.data.Dictionary;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.textform.TextForm;
import io.tarn.internal.textform.Utf8;
import io.tarn.types.DataTypes;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lets bytes pass as text if they are valid UTF-8. */
final class Utf8Check implements Cast {
    private final Utf8 utf8 = new Utf8();
    private @Nullable Dictionary dictionary;
    private int validEntries;

    @Override
    public Vector apply(Vector values, IntFunction<String> placeOfRow) {
        BytesVector text = (BytesVector) values;
        Dictionary entries = text.dictionary();
        if (entries != null ? isValid(entries) : liesInAscii(text)) {
            return values;
        }
        for (int row = 0; row < text.size(); row++) {
            if (!text.isNull(row) && !isValid(text.data(), text.spanAt(row))) {
                byte[] shown = TextForm.format(DataTypes.BYTES, text, row).getBytes(UTF_8);
                throw TarnException.invalidData(placeOfRow.apply(row) + ": " + TextForm.quote(shown, 0, shown.length)
                        + " is not valid UTF-8. Correct the value, or store the column as BYTES.");
            }
        }
        return values;
    }

    private boolean isValid(Dictionary entries) {
        if (entries != dictionary) {
            dictionary = entries;
            validEntries = 0;
        }
        while (validEntries < entries.size() && isValid(entries.data(), entries.spans()[validEntries])) {
            validEntries++;
        }
        return validEntries == entries.size();
    }

    private boolean isValid(byte[] data, long span) {
        int start = BytesVector.startOf(span);
        return utf8.findInvalid(data, start, start + BytesVector.lengthOf(span)) < 0;
    }

    /** One pass over the bytes that hold all values, unless most of them belong to other rows. */
    private static boolean liesInAscii(BytesVector text) {
        long[] spans = text.spans();
        int first = Integer.MAX_VALUE;
        int end = 0;
        long total = 0;
        for (int row = 0; row < text.size(); row++) {
            int length = BytesVector.lengthOf(spans[row]);
            if (length > 0) {
                first = Math.min(first, BytesVector.startOf(spans[row]));
                end = Math.max(end, BytesVector.startOf(spans[row]) + length);
                total += length;
            }
        }
        return total == 0 || (end - first <= 8 * total && Utf8.isAscii(text.data(), first, end));
    }
}
