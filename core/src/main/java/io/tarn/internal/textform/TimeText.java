package io.tarn.internal.textform;

import java.time.Year;

/** Takes apart ISO 8601 dates and times. It describes the latest text that it scanned. */
public final class TimeText {
    static final int NO_DAY = Integer.MIN_VALUE;

    private static final int[] MONTH_DAYS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int DAYS_BEFORE_1970 = 719_468;
    private static final int MAX_OFFSET_HOURS = 18;
    private static final int INVALID = -1;
    private static final int PLAIN_DAY_LENGTH = "2024-02-29".length();

    private byte[] data = {};
    private int position;
    private int end;
    private long epochDay;
    private int secondOfDay;
    private int nanos;
    private int offsetSeconds;
    private boolean hasTime;
    private boolean hasZone;

    /** Whether the text is a date, with or without a time and a zone: {@code 2024-02-29 13:45:00.5+01:00}. */
    public boolean scanDateTime(byte[] text, int from, int to) {
        reset(text, from, to);
        if (!date()) {
            return false;
        }
        return position == end || ((skip(' ') || skip('T')) && time() && (position == end || zone()));
    }

    /** Whether the text is a time of day, with or without seconds. */
    public boolean scanTime(byte[] text, int from, int to) {
        reset(text, from, to);
        return time() && position == end;
    }

    public boolean hasTime() {
        return hasTime;
    }

    public boolean hasZone() {
        return hasZone;
    }

    /** The fraction of the second. */
    public int nanos() {
        return nanos;
    }

    /** A time without a zone counts as UTC. */
    public long epochSecond() {
        return epochDay * 86_400 + secondOfDay - offsetSeconds;
    }

    long epochDay() {
        return epochDay;
    }

    int secondOfDay() {
        return secondOfDay;
    }

    int offsetSeconds() {
        return offsetSeconds;
    }

    private void reset(byte[] text, int from, int to) {
        data = text;
        position = from;
        end = to;
        secondOfDay = 0;
        nanos = 0;
        offsetSeconds = 0;
        hasTime = false;
        hasZone = false;
    }

    private boolean date() {
        int plain = end - position >= PLAIN_DAY_LENGTH ? plainDay(data, position, position + PLAIN_DAY_LENGTH) : NO_DAY;
        if (plain != NO_DAY) {
            epochDay = plain;
            position += PLAIN_DAY_LENGTH;
            return true;
        }
        boolean beforeYearZero = skip('-');
        int year = number(4, beforeYearZero || skip('+') ? 9 : 4);
        int month = skip('-') ? number(2, 2) : INVALID;
        int day = skip('-') ? number(2, 2) : INVALID;
        if (!isDate(year, month, day)) {
            return false;
        }
        epochDay = epochDayOf(beforeYearZero ? -year : year, month, day);
        return true;
    }

    /** The day that exactly {@code 2024-02-29} spells, or {@link #NO_DAY}. */
    static int plainDay(byte[] text, int start, int end) {
        if (end - start != PLAIN_DAY_LENGTH || text[start + 4] != '-' || text[start + 7] != '-') {
            return NO_DAY;
        }
        long head = ByteSearch.wordAt(text, start);
        long tail = ByteSearch.wordAt(text, start + 2);
        long pairs = Digits.pairsOf(
                (head & 0xFFFF_FFFFL) | ((head >>> 8) & 0xFFFF_0000_0000L) | (tail & 0xFFFF_0000_0000_0000L));
        int year = 100 * (short) pairs + (short) (pairs >> 16);
        int month = (short) (pairs >> 32);
        int day = (short) (pairs >> 48);
        return isDate(year, month, day) ? (int) epochDayOf(year, month, day) : NO_DAY;
    }

    private static boolean isDate(int year, int month, int day) {
        return year >= 0
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= MONTH_DAYS[month] || (month == 2 && day == 29 && Year.isLeap(year)));
    }

    /** Counts years from March, which puts the leap day last and needs no branch. */
    private static long epochDayOf(int year, int month, int day) {
        int beforeMarch = (month - 3) >>> 31;
        int shifted = year - beforeMarch;
        int centuries = Math.floorDiv(shifted, 100);
        int dayOfYear = (153 * (month - 3 + 12 * beforeMarch) + 2) / 5 + day - 1;
        return 365L * shifted + (shifted >> 2) - centuries + (centuries >> 2) + dayOfYear - DAYS_BEFORE_1970;
    }

    private boolean time() {
        int hour = number(2, 2);
        int minute = skip(':') ? number(2, 2) : INVALID;
        int second = 0;
        if (skip(':')) {
            second = number(2, 2);
            if (skip('.') && !fraction()) {
                return false;
            }
        }
        secondOfDay = hour * 3600 + minute * 60 + second;
        hasTime = true;
        return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
    }

    private boolean fraction() {
        int first = position;
        int fraction = number(1, 9);
        nanos = fraction * (int) PowersOfTen.of(9 - (position - first));
        return fraction >= 0;
    }

    private boolean zone() {
        hasZone = true;
        skip(' ');
        if (skip('Z')) {
            return position == end;
        }
        boolean west = skip('-');
        if (!west && !skip('+')) {
            return skip('U') && skip('T') && skip('C') && position == end;
        }
        int hours = number(2, 2);
        int minutes = skip(':') || position < end ? number(2, 2) : 0;
        offsetSeconds = (west ? -60 : 60) * (hours * 60 + minutes);
        return (hours | minutes) >= 0 && hours <= MAX_OFFSET_HOURS && minutes < 60 && position == end;
    }

    private int number(int minDigits, int maxDigits) {
        int first = position;
        int limit = Math.min(end, first + maxDigits);
        int value = 0;
        int next = first;
        while (next < limit && data[next] >= '0' && data[next] <= '9') {
            value = value * 10 + (data[next++] - '0');
        }
        position = next;
        return next - first < minDigits ? INVALID : value;
    }

    private boolean skip(char expected) {
        if (position < end && data[position] == expected) {
            position++;
            return true;
        }
        return false;
    }
}
