package io.tarn.sql.parse;

import java.util.Locale;

/**
 * A piece of SQL text, from {@code start} up to {@code end}.
 *
 * @param value the text; for a quoted name or a plain string, without its quotes
 */
public record Token(Kind kind, String value, int start, int end) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        /** A string with backslash escapes or dollar quotes, which only the query engine decodes. */
        ENGINE_STRING,
        NUMBER,
        /** One character. An operator of several is several tokens with no gap between them. */
        SYMBOL,
        /** A quote or comment that the text never closes. */
        UNCLOSED,
        END
    }

    /** Whether this is the given keyword or symbol. */
    public boolean is(String word) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && value.equalsIgnoreCase(word);
    }

    public boolean isAny(String... words) {
        for (String word : words) {
            if (is(word)) {
                return true;
            }
        }
        return false;
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    public boolean startsQuery() {
        return isAny("SELECT", "WITH", "FROM", "VALUES", "TABLE", "PIVOT", "UNPIVOT", "SUMMARIZE", "(");
    }

    /** 1 for an opening bracket, -1 for a closing one, else 0. */
    public int nesting() {
        if (kind != Kind.SYMBOL) {
            return 0;
        }
        return "([{".contains(value) ? 1 : ")]}".contains(value) ? -1 : 0;
    }

    public String upperCase() {
        return value.toUpperCase(Locale.ROOT);
    }
}
