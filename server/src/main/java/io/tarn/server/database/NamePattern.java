package io.tarn.server.database;

import io.tarn.error.TarnException;
import org.jspecify.annotations.Nullable;

/** The protocol's patterns: a name, or a prefix and a {@code %}. A backslash escapes, and an underscore is literal. */
public record NamePattern(String text, boolean isPrefix) {
    public static final NamePattern ANY = new NamePattern("", true);

    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    public static NamePattern parse(@Nullable String pattern) {
        if (pattern == null || pattern.isEmpty()) {
            return ANY;
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            if (next == '%') {
                if (i < pattern.length() - 1) {
                    throw TarnException.invalidArgument(
                            "The pattern '" + pattern + "' has a % before its end. Only a prefix can be matched.");
                }
                return new NamePattern(text.toString(), true);
            }
            text.append(next == '\\' && i < pattern.length() - 1 ? pattern.charAt(++i) : next);
        }
        return new NamePattern(text.toString(), false);
    }

    public boolean matches(String name) {
        return isPrefix ? name.startsWith(text) : name.equals(text);
    }

    /** Adds the condition as a range, which an index serves. */
    public void restrict(Query query, String column) {
        if (!isPrefix) {
            query.add("AND " + column + " = ?", text);
        } else if (!text.isEmpty()) {
            query.add("AND " + column + " >= ? AND " + column + " < ?", text, text + LAST_CHARACTER);
        }
    }
}
