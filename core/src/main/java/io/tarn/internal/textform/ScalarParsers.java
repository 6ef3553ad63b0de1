package io.tarn.internal.textform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesBuilder;
import io.tarn.data.IntBuilder;
import io.tarn.data.VectorBuilder;
import io.tarn.data.WideBuilder;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** The parsers of the scalar types. */
final class ScalarParsers {
    private ScalarParsers() {}

    static TextParser of(ScalarType type, Spelling spelling) {
        return switch (type.kind()) {
            case BOOLEAN -> new Flag();
            case FLOAT, DOUBLE -> new FloatingPoint(type.kind() == TypeKind.FLOAT, spelling.paimon());
            case CHAR, VARCHAR -> new Text(type);
            case BINARY, VARBINARY -> spelling.paimon() ? new Base64Binary(type) : new Binary(type);
            case DATE -> new Day(spelling.paimon());
            case TIME -> new TimeOfDay();
            case TIMESTAMP, TIMESTAMP_LTZ ->
                new Timestamp(type, type.kind() == TypeKind.TIMESTAMP ? Spelling.PLAIN : spelling);
            default -> new ExactNumber(type);
        };
    }

    private static String lowerCase(byte[] text, int start, int end) {
        return new String(text, start, end - start, UTF_8).toLowerCase(Locale.ROOT);
    }

    private static final class Flag extends WordParser {
        private static final long TRUE = ByteSearch.wordAt("true".getBytes(UTF_8), 0);
        private static final long FALSE = ByteSearch.wordAt("false".getBytes(UTF_8), 0);

        @Override
        long usual(byte[] text, int start, int end) {
            int extra = end - start - "true".length();
            return (extra & ~1) == 0
                            && (ByteSearch.wordAt(text, start) & (-1L >>> (32 - 8 * extra)))
                                    == TRUE + (FALSE - TRUE) * extra
                    ? 1 - extra
                    : UNUSUAL;
        }

        @Override
        boolean addTrimmed(byte[] text, int start, int end, VectorBuilder values) {
            boolean yes = TextForm.isWord("true", text, start, end) || TextForm.isWord("1", text, start, end);
            if (!yes && !TextForm.isWord("false", text, start, end) && !TextForm.isWord("0", text, start, end)) {
                return false;
            }
            ((IntBuilder) values).add(yes ? 1 : 0);
            return true;
        }
    }

    private static final class ExactNumber extends WordParser {
        private final NumberText number = new NumberText();
        private final int scale;
        private final UnitRange range;

        ExactNumber(ScalarType type) {
            this.scale = type.scale();
            this.range = new UnitRange(type);
        }

        @Override
        long usual(byte[] text, int start, int end) {
            int point = scale == 0 ? end : end - scale - 1;
            if (point <= start || end - start > Digits.MAX_COUNT || (scale > 0 && text[point] != '.')) {
                return UNUSUAL;
            }
            int sign = text[start] == '-' ? 1 : 0;
            long magnitude = scale == 0
                    ? Digits.parse(text, start + sign, end)
                    : Digits.parseAround(text, start + sign, point, end);
            long count = magnitude * (1 - 2 * sign);
            return magnitude >= 0 && range.contains(count) ? count : UNUSUAL;
        }

        @Override
        boolean addTrimmed(byte[] text, int start, int end, VectorBuilder values) {
            if (!number.scan(text, start, end)) {
                return false;
            }
            long count = number.unscaled(scale);
            return count == PowersOfTen.INEXACT
                    ? range.add(number.toBigDecimal().scaleByPowerOfTen(scale), values)
                    : range.add(count, values);
        }
    }

    private static final class FloatingPoint extends WordParser {
        private final NumberText number = new NumberText();
        private final boolean single;
        private final boolean rounds;

        /** A format table's files are its data, so there the nearest number is the value. */
        FloatingPoint(boolean single, boolean rounds) {
            this.single = single;
            this.rounds = rounds;
        }

        @Override
        long usual(byte[] text, int start, int end) {
            if (!number.scan(text, start, end)) {
                return UNUSUAL;
            }
            double value = scanned();
            return Double.isFinite(value) ? bitsOf(value) : UNUSUAL;
        }

        @Override
        boolean addTrimmed(byte[] text, int start, int end, VectorBuilder values) {
            double value;
            if (number.scan(text, start, end)) {
                value = scanned();
                if (!Double.isFinite(value)) {
                    return false;
                }
            } else {
                switch (lowerCase(text, start, end)) {
                    case "nan" -> value = Double.NaN;
                    case "inf", "infinity", "+inf", "+infinity" -> value = Double.POSITIVE_INFINITY;
                    case "-inf", "-infinity" -> value = Double.NEGATIVE_INFINITY;
                    default -> {
                        return false;
                    }
                }
            }
            addWord(bitsOf(value), values);
            return true;
        }

        private double scanned() {
            if (rounds) {
                return single ? number.nearestFloat() : number.nearestDouble();
            }
            return single ? number.toFloat() : number.toDouble();
        }

        private long bitsOf(double value) {
            return single ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
        }
    }

    record Text(ScalarType type) implements TextParser {
        @Override
        public boolean add(byte[] text, int start, int end, VectorBuilder values) {
            if (!Utf8.fits(type, text, start, end)) {
                return false;
            }
            ((BytesBuilder) values).add(text, start, end - start);
            return true;
        }
    }

    /** {@code \xHH} is one byte, and any other byte stands for itself. */
    private record Binary(ScalarType type) implements TextParser {
        @Override
        public boolean add(byte[] text, int start, int end, VectorBuilder values) {
            byte[] bytes = new byte[end - start];
            int length = 0;
            int position = start;
            while (position < end) {
                boolean escape = text[position] == '\\'
                        && position + 3 < end
                        && text[position + 1] == 'x'
                        && HexFormat.isHexDigit(text[position + 2])
                        && HexFormat.isHexDigit(text[position + 3]);
                bytes[length++] = escape
                        ? (byte) (HexFormat.fromHexDigit(text[position + 2]) << 4
                                | HexFormat.fromHexDigit(text[position + 3]))
                        : text[position];
                position += escape ? 4 : 1;
            }
            return new Text(type).add(bytes, 0, length, values);
        }
    }

    private record Base64Binary(ScalarType type) implements TextParser {
        @Override
        public boolean add(byte[] text, int start, int end, VectorBuilder values) {
            try {
                ByteBuffer bytes = Base64.getDecoder().decode(ByteBuffer.wrap(text, start, end - start));
                return new Text(type).add(bytes.array(), 0, bytes.limit(), values);
            } catch (IllegalArgumentException notBase64) {
                return false;
            }
        }

        @Override
        public String explain(DataType column, byte[] text, int start, int end) {
            return TextForm.quote(text, start, end) + " is not Base64 that fits " + column.withNullable(true)
                    + ". Correct the value.";
        }
    }

    private static final class Day extends WordParser {
        private final TimeText time = new TimeText();
        private final TextParser dayNumber;

        /** Paimon also reads the number of days since 1970, and writes that as a map's key. */
        Day(boolean takesDayNumbers) {
            dayNumber = takesDayNumbers ? new ExactNumber(DataTypes.INT) : (text, start, end, values) -> false;
        }

        @Override
        long usual(byte[] text, int start, int end) {
            int day = TimeText.plainDay(text, start, end);
            return day == TimeText.NO_DAY ? UNUSUAL : day;
        }

        @Override
        boolean addTrimmed(byte[] text, int start, int end, VectorBuilder values) {
            if (!time.scanDateTime(text, start, end)
                    || (time.secondOfDay() | time.nanos() | time.offsetSeconds()) != 0
                    || time.epochDay() != (int) time.epochDay()) {
                return dayNumber.add(text, start, end, values);
            }
            ((IntBuilder) values).add((int) time.epochDay());
            return true;
        }
    }

    private static final class TimeOfDay extends WordParser {
        private final TimeText time = new TimeText();

        @Override
        boolean addTrimmed(byte[] text, int start, int end, VectorBuilder values) {
            if (!time.scanTime(text, start, end) || time.nanos() % 1_000_000 != 0) {
                return false;
            }
            ((IntBuilder) values).add(time.secondOfDay() * 1000 + time.nanos() / 1_000_000);
            return true;
        }
    }

    private static final class Timestamp extends WordParser {
        private final TimeText time = new TimeText();
        private final ScalarType type;

        private final Spelling spelling;

        Timestamp(ScalarType type, Spelling spelling) {
            this.type = type;
            this.spelling = spelling;
        }

        @Override
        long usual(byte[] text, int start, int end) {
            return ticks(text, start, end, type.tickDigits());
        }

        @Override
        boolean addTrimmed(byte[] text, int start, int end, VectorBuilder values) {
            long ticks = ticks(text, start, end, values instanceof WideBuilder ? 3 : type.tickDigits());
            if (ticks == UNUSUAL) {
                return false;
            }
            if (values instanceof WideBuilder wide) {
                wide.add(ticks, time.nanos() % 1_000_000);
            } else {
                addWord(ticks, values);
            }
            return true;
        }

        /** The time in units of so many digits of a second, or {@link #UNUSUAL} if it does not fit the type. */
        private long ticks(byte[] text, int start, int end, int digits) {
            if (!time.scanDateTime(text, start, end)
                    || time.nanos() % (int) PowersOfTen.of(9 - type.precision()) != 0
                    || (time.offsetSeconds() != 0 && type.kind() == TypeKind.TIMESTAMP)) {
                return UNUSUAL;
            }
            long second = time.epochSecond() - (time.hasZone() ? 0 : spelling.offsetAtLocalTime(time.epochSecond()));
            long whole = PowersOfTen.shift(second, digits);
            long ticks = whole + time.nanos() / (int) PowersOfTen.of(9 - digits);
            return whole == PowersOfTen.INEXACT || ticks < whole ? UNUSUAL : ticks;
        }
    }
}
