package io.tarn.sql.parse;

import java.util.ArrayList;
import java.util.List;

/** One or more tokens of a source: a statement, a query or an expression. */
public record Fragment(Source source, List<Token> tokens) {
    public int start() {
        return tokens.get(0).start();
    }

    public int size() {
        return tokens.size();
    }

    /** The token at an index, or an {@code END} token outside the fragment. */
    public Token token(int index) {
        if (index >= 0 && index < tokens.size()) {
            return tokens.get(index);
        }
        int end = tokens.get(tokens.size() - 1).end();
        return new Token(Token.Kind.END, "", end, end);
    }

    public Fragment slice(int from, int to) {
        return new Fragment(source, tokens.subList(from, to));
    }

    /** This fragment between generated SQL, whose tokens have no width in the source. */
    public Fragment enclosed(String before, String after) {
        List<Token> all = new ArrayList<>();
        addGenerated(before, start(), all);
        all.addAll(tokens);
        addGenerated(after, token(size()).start(), all);
        return new Fragment(source, all);
    }

    /** The token as it was written. */
    public String spelling(Token token) {
        return token.start() == token.end() ? token.value() : source.text().substring(token.start(), token.end());
    }

    /** Adds the tokens of generated SQL, placed at an offset of the source. */
    public static void addGenerated(String text, int offset, List<Token> target) {
        for (Token token : Lexer.tokens(text)) {
            target.add(new Token(token.kind(), token.value(), offset, offset));
        }
    }
}
