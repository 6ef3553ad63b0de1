package io.tarn.internal.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;
import io.tarn.internal.textform.NumberText;
import io.tarn.internal.textform.TextForm;
import io.tarn.internal.textform.TimeText;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.ScalarType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the cells of one column so far say about its type. */
public final class ColumnEvidence {
    /** After so many values that fit no type, a column is plainly text. */
    public static final int MAX_MISFITS = 20;

    private static final int MAX_MISFIT_BYTES = 100;
    private static final int BOOLEAN = 1;
    private static final int BIGINT = 1 << 1;
    private static final int DOUBLE = 1 << 2;
    private static final int DECIMAL = 1 << 3;
    private static final int DATE = 1 << 4;
    private static final int TIMESTAMP = 1 << 5;
    private static final int INSTANT = 1 << 6;
    private static final int TIME = 1 << 7;
    /** Numbers like 1.234 where the point may group thousands. */
    private static final int GROUPED = 1 << 8;

    private static final int NUMBERS = BIGINT | DOUBLE | DECIMAL | GROUPED;
    private static final List<String> NOT_FINITE = List.of("nan", "inf", "-inf", "infinity", "-infinity");

    private final NumberText number = new NumberText();
    private final TimeText time = new TimeText();
    /** The types that hold every cell. */
    private int candidates = -1;

    private boolean hasValue;
    private boolean hasBareValue;
    private boolean hasEmptyText;
    private boolean hasNanos;
    private int integerDigits;
    private int fractionDigits;

    private long valueCount;
    private int misfitCount;
    private byte @Nullable [] firstMisfit;

    /** Whether text is a number, date or time. */
    public static boolean isValue(String cell) {
        byte[] text = cell.getBytes(UTF_8);
        ColumnEvidence evidence = new ColumnEvidence();
        return text.length > 0 && (evidence.typesOf(text, 0, text.length) & ~BOOLEAN) != 0 && evidence.hasValue;
    }

    /** Adds cells of CSV. Those that were quoted follow a quote. */
    public void add(BytesVector cells, byte quote) {
        byte[] text = cells.data();
        for (int row = 0; row < cells.size() && misfitCount < MAX_MISFITS; row++) {
            long span = cells.spanAt(row);
            int start = BytesVector.startOf(span);
            int end = start + BytesVector.lengthOf(span);
            if (start == end) {
                hasEmptyText |= !cells.isNull(row);
            } else {
                hasBareValue = hasBareValue || start == 0 || text[start - 1] != quote;
                add(text, start, end);
            }
        }
    }

    /** Adds a cell that is not empty. */
    public void add(byte[] text, int start, int end) {
        narrow(typesOf(text, start, end), text, start, end);
    }

    /** Adds a string of JSON, which may be a date or time but is never a number. */
    public void addString(byte[] text, int start, int end) {
        if (misfitCount < MAX_MISFITS) {
            narrow(start == end ? 0 : typesOf(text, start, end) & ~(NUMBERS | BOOLEAN), text, start, end);
        }
    }

    /** Adds a number or flag of JSON, which is one however it is spelled. */
    public void addLiteral(byte[] text, int start, int end) {
        int types = typesOf(text, start, end);
        hasValue = true;
        narrow(types == 0 && number.scan(text, start, end) && number.fitsDouble() ? DOUBLE : types, text, start, end);
    }

    private void narrow(int types, byte[] text, int start, int end) {
        candidates &= types;
        if (types != 0) {
            valueCount++;
        } else if (misfitCount++ == 0) {
            firstMisfit = Arrays.copyOfRange(text, start, Math.min(end, start + MAX_MISFIT_BYTES));
        }
    }

    public boolean hasValue() {
        return hasValue;
    }

    /** The start of the first cell that fits no type. */
    public Optional<byte[]> firstMisfit() {
        return Optional.ofNullable(firstMisfit);
    }

    /** That cell in quotes, if a person would not expect it to make its column text. */
    public Optional<String> strayValue() {
        return firstMisfit()
                .filter(cell -> isStray(new String(cell, UTF_8)))
                .map(cell -> TextForm.quote(cell, 0, cell.length));
    }

    private boolean isStray(String cell) {
        boolean isRare = misfitCount < MAX_MISFITS && valueCount > misfitCount;
        return (hasValue && (isRare || Lookalikes.meansMissing(cell))) || Lookalikes.resemblesValue(cell);
    }

    public boolean mayGroupThousands() {
        return hasValue && allows(GROUPED) && fractionDigits > 0;
    }

    public void add(ColumnEvidence other) {
        valueCount += other.valueCount;
        misfitCount = Math.min(MAX_MISFITS, misfitCount + other.misfitCount);
        firstMisfit = firstMisfit != null ? firstMisfit : other.firstMisfit;
        candidates &= other.candidates;
        hasValue |= other.hasValue;
        hasBareValue |= other.hasBareValue;
        hasEmptyText |= other.hasEmptyText;
        hasNanos |= other.hasNanos;
        integerDigits = Math.max(integerDigits, other.integerDigits);
        fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    }

    /** The roomiest of the types that fit, so that later files fit it too. */
    public DataType type() {
        // Where other values stand bare, "" was written on purpose, and only text can keep it apart from NULL.
        if (!hasValue || (hasEmptyText && hasBareValue)) {
            return DataTypes.STRING;
        }
        if (allows(NUMBERS)) {
            return numberType();
        }
        int precision = hasNanos ? 9 : 6;
        return switch (Integer.lowestOneBit(candidates)) {
            case BOOLEAN -> DataTypes.BOOLEAN;
            case DATE -> DataTypes.DATE;
            case TIMESTAMP -> DataTypes.timestamp(precision);
            case INSTANT -> DataTypes.timestampLtz(precision);
            case TIME -> DataTypes.time(3);
            default -> DataTypes.STRING;
        };
    }

    private DataType numberType() {
        if (allows(BIGINT)) {
            return DataTypes.BIGINT;
        }
        boolean hugeWholeNumbers = allows(DECIMAL) && fractionDigits == 0;
        if (allows(DOUBLE) && !hugeWholeNumbers) {
            return DataTypes.DOUBLE;
        }
        int spareDigits = ScalarType.MAX_DECIMAL_DIGITS - integerDigits - fractionDigits;
        if (!allows(DECIMAL) || spareDigits < 0) {
            return DataTypes.STRING;
        }
        return DataTypes.decimal(ScalarType.MAX_DECIMAL_DIGITS, fractionDigits);
    }

    private boolean allows(int types) {
        return (candidates & types) != 0;
    }

    private int typesOf(byte[] text, int from, int until) {
        int start = from;
        int to = until;
        while (start < to && text[start] == ' ') {
            start++;
        }
        while (start < to && text[to - 1] == ' ') {
            to--;
        }
        int types;
        if (number.scan(text, start, to)) {
            types = typesOfNumber(text, start, to);
        } else if (time.scanDateTime(text, start, to)) {
            hasNanos |= time.nanos() % 1000 != 0;
            int dated = time.hasZone() ? INSTANT : time.hasTime() ? TIMESTAMP : DATE | TIMESTAMP;
            types = text[start] >= '0' ? dated : 0;
        } else if (to - start >= "00:00:00".length() && time.scanTime(text, start, to)) {
            types = time.nanos() % 1_000_000 == 0 ? TIME : 0;
        } else if (TextForm.isWord("true", text, start, to) || TextForm.isWord("false", text, start, to)) {
            types = BOOLEAN;
        } else {
            // These are words unless numbers stand beside them.
            return isNotFinite(text, start, to) ? DOUBLE : 0;
        }
        hasValue = true;
        return types;
    }

    private int typesOfNumber(byte[] text, int start, int end) {
        if (number.isPadded() || text[end - 1] == '.') {
            return 0;
        }
        int asDouble = (allows(DOUBLE) || number.hasExponent()) && number.fitsDouble() ? DOUBLE : 0;
        if (number.hasExponent()) {
            return number.fractionDigits() > 0 || hasSignedExponent(text, start, end) ? asDouble : 0;
        }
        integerDigits = Math.max(integerDigits, number.integerDigits());
        fractionDigits = Math.max(fractionDigits, number.fractionDigits());
        boolean oneGroup = number.integerDigits() <= 3;
        if (number.fractionDigits() == 0) {
            return asDouble | DECIMAL | (number.fitsLong() ? BIGINT : 0) | (oneGroup ? GROUPED : 0);
        }
        boolean grouped =
                oneGroup && number.fractionDigits() == 3 && text[text[start] == '-' ? start + 1 : start] > '0';
        return asDouble | DECIMAL | (grouped ? GROUPED : 0);
    }

    /** Programs write 1e-05; 7E3 is more often a code. */
    private static boolean hasSignedExponent(byte[] text, int start, int end) {
        boolean signed = false;
        for (int i = start + 1; i < end; i++) {
            signed |= text[i] == '-' || text[i] == '+';
        }
        return signed;
    }

    private static boolean isNotFinite(byte[] text, int start, int end) {
        return NOT_FINITE.stream().anyMatch(word -> TextForm.isWord(word, text, start, end));
    }
}
