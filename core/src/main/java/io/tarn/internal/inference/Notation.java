package io.tarn.internal.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way in which people write numbers or dates. Each has a rival, which reads some of the same text otherwise. */
public enum Notation {
    DECIMAL_POINT("numbers with separators between thousands"),
    DECIMAL_COMMA("numbers with a decimal comma"),
    DAY_FIRST("dates"),
    MONTH_FIRST("dates with the month first");

    private static final int MAX_LENGTH = 80;

    /** Apart, so that a clean file compiles none. */
    private static final class Forms {
        static final Pattern POINT = number(",", "\\.");
        static final Pattern COMMA = number("\\.", ",");
        static final Pattern DATE = Pattern.compile(
                "(\\d{1,4}|\\p{Alpha}{3,9})(?:[-/.]|\\.? )(\\d{1,2}|\\p{Alpha}{3,9})(?:[-/.]|[.,]? )(\\d{1,4})"
                        + "(?:(?:,? |T)(\\d{1,2})(:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)[ \u202F]?([AaPp][Mm])?( ?(?:Z|UTC|[-+][\\d:]{2,5}))?)?");

        /** Telephone numbers have plain spaces too, so those count only before a fraction. */
        private static Pattern number(String group, String mark) {
            return Pattern.compile("([-\u2212]?)(\\d+|[1-9]\\d{0,2}(?:(?:" + group
                    + "\\d{3})+|(?:['\u2019\u00A0\u202F]\\d{3})+|(?: \\d{3})+(?=" + mark + ")))(?:" + mark
                    + "(\\d+))?([eE][-+]?\\d+)?");
        }
    }

    private final String description;

    Notation(String description) {
        this.description = description;
    }

    String description() {
        return description;
    }

    Notation rival() {
        return switch (this) {
            case DECIMAL_POINT -> DECIMAL_COMMA;
            case DECIMAL_COMMA -> DECIMAL_POINT;
            case DAY_FIRST -> MONTH_FIRST;
            case MONTH_FIRST -> DAY_FIRST;
        };
    }

    boolean isOfNumbers() {
        return this == DECIMAL_POINT || this == DECIMAL_COMMA;
    }

    /** Whether a cell is a number or date in some notation. */
    public static boolean anyReads(byte[] cell) {
        return Stream.of(values()).anyMatch(notation -> notation.reads(cell));
    }

    public boolean reads(byte[] cell) {
        for (byte value : cell) {
            if (value >= '0' && value <= '9') {
                String plain = toPlain(cell, 0, cell.length);
                return plain != null && ColumnEvidence.isValue(plain);
            }
        }
        return false;
    }

    /** Whether a number ends as {@code 1.234} does. */
    static boolean mayGroup(byte[] text, int start, int end) {
        int last = end;
        while (last > start && text[last - 1] == ' ') {
            last--;
        }
        return last - start > 4 && text[last - 4] == '.';
    }

    /** The plain spelling of what a cell means in this notation, or null if it means nothing. */
    @Nullable
    String toPlain(byte[] text, int start, int end) {
        if (end - start > MAX_LENGTH) {
            return null;
        }
        String cell = new String(text, start, end - start, UTF_8).strip();
        return isOfNumbers() ? number(cell) : date(cell);
    }

    private @Nullable String number(String cell) {
        Matcher parts = (this == DECIMAL_POINT ? Forms.POINT : Forms.COMMA).matcher(cell);
        if (!parts.matches()) {
            return null;
        }
        StringBuilder plain = new StringBuilder(parts.group(1).isEmpty() ? "" : "-");
        parts.group(2).chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
        return plain + (parts.group(3) == null ? "" : "." + parts.group(3)) + Objects.toString(parts.group(4), "");
    }

    private @Nullable String date(String cell) {
        Matcher parts = Forms.DATE.matcher(cell);
        if (!parts.matches()) {
            return null;
        }
        boolean yearFirst = parts.group(1).length() == 4 && !isName(parts.group(1));
        boolean monthFirst = isName(parts.group(1)) || (this == MONTH_FIRST && !yearFirst && !isName(parts.group(2)));
        String year = parts.group(yearFirst ? 1 : 3);
        String day = parts.group(yearFirst ? 3 : monthFirst ? 2 : 1);
        int month = month(parts.group(monthFirst ? 1 : 2));
        if (year.length() != 4
                || isName(day)
                || month < 1
                || month > 12
                || !YearMonth.of(Integer.parseInt(year), month).isValidDay(Integer.parseInt(day))) {
            return null;
        }
        String date = LocalDate.of(Integer.parseInt(year), month, Integer.parseInt(day))
                .toString();
        return parts.group(4) == null ? date : withTime(date, parts);
    }

    private static @Nullable String withTime(String date, Matcher parts) {
        int hour = Integer.parseInt(parts.group(4));
        if (parts.group(6) != null) {
            if (hour > 12) {
                return null;
            }
            hour = hour % 12 + (parts.group(6).equalsIgnoreCase("pm") ? 12 : 0);
        }
        return date + (hour < 10 ? " 0" : " ") + hour + parts.group(5) + Objects.toString(parts.group(7), "");
    }

    private static int month(String text) {
        if (!isName(text)) {
            return Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        return -1;
    }

    private static boolean isName(String text) {
        return text.charAt(0) > '9';
    }
}
