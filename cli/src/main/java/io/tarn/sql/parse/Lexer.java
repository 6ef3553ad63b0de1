package io.tarn.sql.parse;

import io.tarn.sql.parse.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Splits text into tokens as DuckDB does, and also takes back-quoted names. Any text can be split. */
public final class Lexer {
    private final String text;
    private int position;

    public Lexer(String text) {
        this.text = text;
    }

    /** All tokens before the end. */
    public static List<Token> tokens(String text) {
        List<Token> tokens = new ArrayList<>();
        Lexer lexer = new Lexer(text);
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            tokens.add(token);
        }
        return tokens;
    }

    public Token next() {
        while (position < text.length()) {
            int start = position;
            if (isSpace(text.charAt(start))) {
                position++;
            } else if (text.startsWith("--", start)) {
                skipWhile(c -> c != '\n' && c != '\r');
            } else if (text.startsWith("/*", start) && !text.startsWith("/*+", start)) {
                if (!skipComment()) {
                    return unclosed(start);
                }
            } else {
                return token(start);
            }
        }
        return new Token(Kind.END, "", position, position);
    }

    private Token token(int start) {
        char first = text.charAt(start);
        if (first == '\'' || first == '"' || first == '`') {
            return quoted(start, first);
        }
        if ((first == 'e' || first == 'E') && charAt(start + 1) == '\'') {
            return escapedString(start);
        }
        if (isDigit(first) || (first == '.' && isDigit(charAt(start + 1)))) {
            return number(start);
        }
        if (isLetter(first)) {
            skipWhile(c -> isLetter(c) || isDigit(c) || c == '$');
            return upToHere(Kind.WORD, start);
        }
        position++;
        if (first == '$' && !isDigit(charAt(position))) {
            skipWhile(c -> isLetter(c) || isDigit(c));
            if (charAt(position) == '$') {
                return dollarString(start);
            }
            position = start + 1;
        }
        return upToHere(Kind.SYMBOL, start);
    }

    private Token quoted(int start, char quote) {
        int close = text.indexOf(quote, start + 1);
        while (close >= 0 && charAt(close + 1) == quote) {
            close = text.indexOf(quote, close + 2);
        }
        if (close < 0) {
            return unclosed(start);
        }
        position = close + 1;
        String mark = String.valueOf(quote);
        String value = text.substring(start + 1, close).replace(mark + mark, mark);
        return new Token(quote == '\'' ? Kind.STRING : Kind.QUOTED_NAME, value, start, position);
    }

    private Token escapedString(int start) {
        for (position = start + 2; position < text.length(); position++) {
            if (text.charAt(position) == '\\' || text.startsWith("''", position)) {
                position++;
            } else if (text.charAt(position) == '\'') {
                position++;
                return upToHere(Kind.ENGINE_STRING, start);
            }
        }
        return unclosed(start);
    }

    private Token dollarString(int start) {
        String tag = text.substring(start, position + 1);
        int close = text.indexOf(tag, position + 1);
        if (close < 0) {
            return unclosed(start);
        }
        position = close + tag.length();
        return upToHere(Kind.ENGINE_STRING, start);
    }

    private Token number(int start) {
        skipDigits();
        if (charAt(position) == '.') {
            position++;
            skipDigits();
        }
        int exponent = charAt(position + 1) == '+' || charAt(position + 1) == '-' ? position + 2 : position + 1;
        if ((charAt(position) == 'e' || charAt(position) == 'E') && isDigit(charAt(exponent))) {
            position = exponent;
            skipDigits();
        }
        return upToHere(Kind.NUMBER, start);
    }

    private void skipDigits() {
        while (isDigit(charAt(position)) || (charAt(position) == '_' && isDigit(charAt(position + 1)))) {
            position++;
        }
    }

    /** Comments nest. Returns whether this one ends. */
    private boolean skipComment() {
        int depth = 0;
        do {
            int change = text.startsWith("/*", position) ? 1 : text.startsWith("*/", position) ? -1 : 0;
            depth += change;
            position += change == 0 ? 1 : 2;
        } while (depth > 0 && position < text.length());
        return depth == 0;
    }

    private void skipWhile(IntPredicate test) {
        while (position < text.length() && test.test(text.charAt(position))) {
            position++;
        }
    }

    private Token upToHere(Kind kind, int start) {
        return new Token(kind, text.substring(start, position), start, position);
    }

    private Token unclosed(int start) {
        position = text.length();
        return upToHere(Kind.UNCLOSED, start);
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : ' ';
    }

    private static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(int c) {
        return c > 127 ? !isSpace(c) : c == '_' || Character.isLetter(c);
    }
}
