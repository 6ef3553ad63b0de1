package io.tarn.internal.csv;

import io.tarn.data.BytesVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.TextForm;
import io.tarn.internal.cast.TextParser;
import io.tarn.types.DataType;
import io.tarn.types.TypeKind;
import java.util.function.IntFunction;

/** Parses a column of cells as a type other than text. */
final class CellParser implements Cast {
    private final DataType type;
    private final boolean numeric;
    private final boolean holdsEmptyValue;
    private final TextParser parser;
    private final VectorBuilder parsed;

    CellParser(DataType type) {
        this.type = type;
        this.numeric = type.kind().isInteger() || type.kind().isFloatingPoint() || type.kind() == TypeKind.DECIMAL;
        this.holdsEmptyValue = type.kind().isBinary();
        this.parser = TextParser.of(type);
        this.parsed = VectorBuilder.of(type);
    }

    @Override
    public Vector apply(Vector values, IntFunction<String> placeOfRow) {
        BytesVector cells = (BytesVector) values;
        byte[] text = cells.data();
        long[] spans = cells.spans();
        parsed.clear();
        parsed.reserve(cells.size());
        for (int row = 0; row < cells.size(); row++) {
            int start = BytesVector.startOf(spans[row]);
            int end = start + BytesVector.lengthOf(spans[row]);
            // Programs that quote every field write a missing number as "".
            if (start == end && (!holdsEmptyValue || cells.isNull(row))) {
                parsed.addNull();
            } else if (numeric && isCode(text, start, end)) {
                throw TarnException.invalidData(placeOfRow.apply(row) + ": " + TextForm.quote(text, start, end)
                        + " would lose its leading zero or plus sign as " + type.withNullable(true)
                        + ". Remove that from the value, or load it into a STRING column.");
            } else if (!parser.add(text, start, end, parsed)) {
                throw TextForm.refusal(placeOfRow.apply(row), type, text, start, end);
            }
        }
        return parsed.build();
    }

    /** Whether a cell is like the postcode 02134 or the telephone number +4930123. */
    private static boolean isCode(byte[] text, int start, int end) {
        int first = start;
        while (first < end && text[first] == ' ') {
            first++;
        }
        boolean code = end - first > 1 && (text[first] == '0' || text[first] == '+');
        for (int i = first + 1; code && i < end; i++) {
            code = text[i] >= '0' && text[i] <= '9';
        }
        return code;
    }
}
