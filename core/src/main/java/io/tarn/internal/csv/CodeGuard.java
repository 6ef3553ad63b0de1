package io.tarn.internal.csv;

import io.tarn.data.VectorBuilder;
import io.tarn.internal.cast.TextForm;
import io.tarn.internal.cast.TextParser;
import io.tarn.types.DataType;
import io.tarn.types.TypeKind;

/** Keeps codes, like the postcode 02134 or the telephone number +4930123, from being loaded as numbers. */
final class CodeGuard implements TextParser {
    private final boolean numeric;
    private final TextParser parser;

    CodeGuard(DataType type) {
        this.numeric = type.kind().isInteger() || type.kind().isFloatingPoint() || type.kind() == TypeKind.DECIMAL;
        this.parser = TextParser.of(type);
    }

    @Override
    public boolean add(byte[] text, int start, int end, VectorBuilder values) {
        return !(numeric && isCode(text, start, end)) && parser.add(text, start, end, values);
    }

    @Override
    public String explain(DataType type, byte[] text, int start, int end) {
        return numeric && isCode(text, start, end)
                ? TextForm.quote(text, start, end) + " would lose its leading zero or plus sign as "
                        + type.withNullable(true) + ". Remove that from the value, or load it into a STRING column."
                : parser.explain(type, text, start, end);
    }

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
