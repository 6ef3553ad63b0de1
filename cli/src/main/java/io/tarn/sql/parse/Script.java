package io.tarn.sql.parse;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.sql.parse.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads statements one at a time, so that those before a faulty one can run. */
public final class Script {
    /** The deepest nesting of brackets or of types. */
    public static final int MAX_DEPTH = 100;

    private final Source source;
    private final Lexer lexer;

    public Script(Source source) {
        this.source = source;
        this.lexer = new Lexer(source.text());
    }

    /** Whether the text is blank or ends a statement, so that a shell need not wait for more. */
    public static boolean isComplete(String text) {
        List<Token> tokens = Lexer.tokens(text);
        return tokens.isEmpty() || tokens.get(tokens.size() - 1).is(";");
    }

    /** The whole source, which must be able to stand in one pair of brackets. */
    public static Fragment expression(Source source) {
        Script script = new Script(source);
        Fragment expression = script.next();
        if (expression == null) {
            throw source.error(0, "Expected an expression.");
        }
        Fragment extra = script.next();
        Cursor cursor = new Cursor(expression);
        cursor.expression();
        cursor.expectEnd();
        if (extra != null) {
            throw source.error(extra.start(), "Expected one expression, but more text follows it.");
        }
        return expression;
    }

    /** The tokens of the next statement, whose brackets all match; null at the end. */
    public @Nullable Fragment next() {
        List<Token> tokens = new ArrayList<>();
        Deque<Token> open = new ArrayDeque<>();
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            if (!token.is(";")) {
                check(token, open);
                tokens.add(token);
            } else if (!tokens.isEmpty()) {
                break;
            }
        }
        if (!open.isEmpty()) {
            throw source.error(open.peek().start(), "This '" + open.peek().value() + "' is never closed.");
        }
        return tokens.isEmpty() ? null : new Fragment(source, tokens);
    }

    private void check(Token token, Deque<Token> open) {
        if (token.kind() == Kind.UNCLOSED) {
            String what = token.value().startsWith("/*") ? "comment" : "quote";
            throw source.error(token.start(), "This " + what + " is never closed.");
        }
        if (token.value().indexOf(0) >= 0) {
            throw source.error(token.start(), "SQL text cannot hold a NUL character. Write it as chr(0).");
        }

        if (token.nesting() > 0) {
            open.push(token);
            checkDepth(source, token, open.size());
        } else if (token.nesting() < 0
                && (open.isEmpty() || "([{".indexOf(open.pop().value()) != ")]}".indexOf(token.value()))) {
            throw source.error(token.start(), "This '" + token.value() + "' matches no opening bracket.");
        }
    }

    static void checkDepth(Source source, Token token, int depth) {
        if (depth > MAX_DEPTH) {
            throw source.locate(
                    token.start(),
                    new TarnException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The statement is nested more than " + MAX_DEPTH + " deep. Split it up."));
        }
    }
}
