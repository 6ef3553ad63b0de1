package io.tarn.sql.parse;

import io.tarn.error.TarnException;
import io.tarn.sql.parse.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A position in a fragment, with the steps that every grammar needs. */
public final class Cursor {
    private static final int MAX_SHOWN = 40;

    private final Fragment fragment;
    private int index;

    public Cursor(Fragment fragment) {
        this.fragment = fragment;
    }

    /** A cursor over text that is no statement, such as the name of a type. */
    public static Cursor over(String text) {
        return new Cursor(new Fragment(Source.of(text), Lexer.tokens(text)));
    }

    public Token peek() {
        return peek(0);
    }

    public Token peek(int ahead) {
        return fragment.token(index + ahead);
    }

    public Token next() {
        return fragment.token(index++);
    }

    public boolean atEnd() {
        return index >= fragment.size();
    }

    /** Whether these keywords or symbols come next. */
    public boolean at(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).is(words[i])) {
                return false;
            }
        }
        return true;
    }

    /** Steps over these keywords or symbols if all come next. */
    public boolean accept(String... words) {
        boolean found = at(words);
        if (found) {
            index += words.length;
        }
        return found;
    }

    public void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw expected(word.length() == 1 ? "'" + word + "'" : word);
            }
        }
    }

    void expectEnd() {
        if (!atEnd()) {
            throw expected("nothing more");
        }
    }

    public String identifier(String what) {
        if (!peek().isName() || peek().value().isEmpty()) {
            throw expected(what);
        }
        return next().value();
    }

    /** A name of one part. */
    Name simpleName(String what) {
        int offset = peek().start();
        return new Name(List.of(identifier(what)), source(), offset);
    }

    /** A name with any number of dots. */
    Name dottedName(String what) {
        int offset = peek().start();
        return new Name(separated(() -> identifier(what), "."), source(), offset);
    }

    String string(String what) {
        if (peek().kind() != Kind.STRING) {
            throw expected(what + " in single quotes");
        }
        return next().value();
    }

    /** Adds a {@code 'key' = 'value'} to others, and returns its key. */
    String option(Map<String, String> options) {
        int offset = peek().start();
        String key = string("an option's key");
        expect("=");
        if (options.put(key, string("an option's value")) != null) {
            throw source().error(offset, "The option '" + key + "' is given twice.");
        }
        return key;
    }

    public int integer() {
        String digits = peek().value();
        if (peek().kind() != Kind.NUMBER
                || !digits.matches("\\d{1,10}")
                || Long.parseLong(digits) > Integer.MAX_VALUE) {
            throw expected("a whole number up to " + Integer.MAX_VALUE);
        }
        return Integer.parseInt(next().value());
    }

    /** The next constant, as a token whose value is its text; null for NULL. */
    @Nullable
    Token constant(String what) {
        if (accept("NULL")) {
            return null;
        }
        if (peek().isAny("DATE", "TIME", "TIMESTAMP") && peek(1).kind() == Kind.STRING) {
            next();
        }
        if (peek().kind() == Kind.STRING || peek().isAny("TRUE", "FALSE")) {
            return next();
        }
        String sign = peek().isAny("-", "+") && next().is("-") ? "-" : "";
        if (peek().kind() != Kind.NUMBER) {
            throw expected(what);
        }
        Token digits = next();
        return new Token(Kind.NUMBER, sign + digits.value().replace("_", ""), digits.start(), digits.end());
    }

    /** One or more items, with some keywords or symbols between them. */
    <T> List<T> separated(Supplier<T> item, String... separator) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(separator));
        return items;
    }

    /** One or more items with commas between them, in round brackets. */
    public <T> List<T> list(Supplier<T> item) {
        expect("(");
        List<T> items = separated(item, ",");
        if (!accept(")")) {
            throw expected("',' or ')'");
        }
        return items;
    }

    /** The tokens up to a comma or closing bracket of this level. */
    public Fragment expression() {
        int from = index;
        int depth = 0;
        while (!atEnd() && (depth > 0 || !(peek().is(",") || peek().nesting() < 0))) {
            depth += next().nesting();
        }
        if (index == from) {
            throw expected("a value");
        }
        return fragment.slice(from, index);
    }

    /** The remaining tokens, of which there must be some. */
    Fragment rest(String what) {
        return take(fragment.size() - index, what);
    }

    /** The next tokens, of which there must be some. */
    Fragment take(int count, String what) {
        if (count <= 0) {
            throw expected(what);
        }
        index += count;
        return fragment.slice(index - count, index);
    }

    boolean atHint() {
        return source().text().startsWith("/*+", peek().start()) && peek().is("/");
    }

    Source source() {
        return fragment.source();
    }

    TarnException expected(String what) {
        if (atHint()) {
            return TableClauses.misplaced(source(), peek().start());
        }
        String found = fragment.spelling(peek()).lines().findFirst().orElse("");
        String shown = found.length() > MAX_SHOWN ? found.substring(0, MAX_SHOWN) + "..." : found;
        return source().error(
                        peek().start(),
                        "Expected " + what + (atEnd() ? ", but the statement ends." : ", not: " + shown));
    }

    /** Refuses, by name, the feature that starts here. */
    TarnException unsupported(String feature) {
        return source().locate(peek().start(), TarnException.unsupported(feature + " is not supported."));
    }
}
