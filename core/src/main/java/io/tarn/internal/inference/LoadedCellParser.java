package io.tarn.internal.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.VectorBuilder;
import io.tarn.internal.textform.TextForm;
import io.tarn.internal.textform.TextParser;
import io.tarn.types.DataType;
import io.tarn.types.TypeKind;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses the cells of a file to load. It asks for the column's notation only when a cell is not plain, since that takes
 * a pass over the file. It keeps codes, like the postcode 02134 or the telephone number +4930123, from becoming numbers.
 */
public final class LoadedCellParser implements TextParser {
    private final TextParser plain;
    private final boolean numeric;
    private final boolean dated;
    private final Supplier<Optional<Notation>> notations;
    private final boolean doubtsPoints;
    private boolean asked;
    private @Nullable Notation notation;

    /** @param doubtsPoints whether the point in {@code 1.234} may stand between thousands */
    public LoadedCellParser(DataType type, Supplier<Optional<Notation>> notations, boolean doubtsPoints) {
        this.plain = TextParser.of(type);
        this.numeric = type.kind().isNumber();
        this.dated = type.kind() == TypeKind.DATE || type.kind().isTimestamp();
        this.notations = notations;
        this.doubtsPoints = doubtsPoints && numeric;
    }

    @Override
    public boolean add(byte[] text, int start, int end, VectorBuilder values) {
        if (numeric && isCode(text, start, end)) {
            return false;
        }
        boolean doubted = doubtsPoints && Notation.mayGroup(text, start, end);
        if (!doubted && plain.add(text, start, end, values)) {
            return true;
        }
        if (!asked && (numeric || dated)) {
            notation = notations
                    .get()
                    .filter(found -> found.isOfNumbers() == numeric)
                    .orElse(null);
            asked = true;
        }
        String spelled = notation == null ? null : notation.toPlain(text, start, end);
        if (spelled == null) {
            return doubted && notation == null && plain.add(text, start, end, values);
        }
        byte[] bytes = spelled.getBytes(UTF_8);
        return plain.add(bytes, 0, bytes.length, values);
    }

    @Override
    public String explain(DataType type, byte[] text, int start, int end) {
        return numeric && isCode(text, start, end)
                ? TextForm.quote(text, start, end) + " would lose its leading zero or plus sign as "
                        + type.withNullable(true) + ". Remove that from the value, or load it into a STRING column."
                : plain.explain(type, text, start, end);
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
