package io.tarn.internal.rest.wire;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** The text functions of policies. Positions count characters from 1. */
final class TextFunctions {
    private static final int MAX_PADDED_LENGTH = 1 << 16;
    private static final int ANY_ONE = -1;
    private static final int ANY_MANY = -2;

    private TextFunctions() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** A negative position counts from the end. */
    static String substring(String text, long position, long count) {
        int length = length(text);
        long start = position > 0 ? position - 1 : position < 0 ? length + position : 0;
        int from = (int) Math.max(0, Math.min(start, length));
        int to = (int) Math.max(from, Math.min(start + count, length));
        return text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
    }

    static String overlay(String text, String replacement, long position, long count) {
        return substring(text, 1, position - 1)
                + replacement
                + substring(text, position + (count < 0 ? length(replacement) : count), Integer.MAX_VALUE);
    }

    static String trim(String text, String characters, String side) {
        int[] points = text.codePoints().toArray();
        int from = 0;
        int to = points.length;
        while (!side.equals("TRAILING") && from < to && characters.indexOf(points[from]) >= 0) {
            from++;
        }
        while (!side.equals("LEADING") && from < to && characters.indexOf(points[to - 1]) >= 0) {
            to--;
        }
        return new String(points, from, to - from);
    }

    static String pad(String text, long length, String filler, String side) {
        long missing = length - length(text);
        if (missing <= 0 || filler.isEmpty()) {
            return substring(text, 1, length);
        }
        if (length > MAX_PADDED_LENGTH) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "PAD makes at most " + MAX_PADDED_LENGTH + " characters.");
        }
        String padding = substring(filler.repeat((int) missing / length(filler) + 1), 1, missing);
        return side.equals("LEFT") ? padding + text : text + padding;
    }

    /** A character of {@code from} with no partner in {@code to} is removed. */
    static String translate(String text, String from, String to) {
        int[] partners = to.codePoints().toArray();
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(point -> {
            int at = from.indexOf(point);
            if (at < 0) {
                result.appendCodePoint(point);
            } else if (from.codePointCount(0, at) < partners.length) {
                result.appendCodePoint(partners[from.codePointCount(0, at)]);
            }
        });
        return result.toString();
    }

    /** SQL's LIKE, with backslash as the escape. Unlike a regular expression, it never takes exponential time. */
    static boolean like(String value, String pattern) {
        int[] text = value.codePoints().toArray();
        int[] steps = steps(pattern);
        int step = 0;
        int wildcard = -1;
        int resume = 0;
        for (int at = 0; at < text.length; ) {
            if (step < steps.length && steps[step] == ANY_MANY) {
                wildcard = step++;
                resume = at;
            } else if (step < steps.length && (steps[step] == ANY_ONE || steps[step] == text[at])) {
                step++;
                at++;
            } else if (wildcard >= 0) {
                step = wildcard + 1;
                at = ++resume;
            } else {
                return false;
            }
        }
        return Arrays.stream(steps, step, steps.length).allMatch(rest -> rest == ANY_MANY);
    }

    private static int[] steps(String pattern) {
        IntStream.Builder steps = IntStream.builder();
        for (PrimitiveIterator.OfInt points = pattern.codePoints().iterator(); points.hasNext(); ) {
            int point = points.nextInt();
            steps.add(
                    point == '\\' && points.hasNext()
                            ? points.nextInt()
                            : point == '%' ? ANY_MANY : point == '_' ? ANY_ONE : point);
        }
        return steps.build().toArray();
    }
}
