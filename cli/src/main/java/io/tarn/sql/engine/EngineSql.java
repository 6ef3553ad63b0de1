package io.tarn.sql.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.Token;
import java.util.Arrays;
import java.util.Map;

/** A query's text as DuckDB gets it, with the way back from DuckDB's byte offsets to the user's tokens. */
final class EngineSql {
    private final Fragment fragment;
    private final Map<Integer, String> replacements;
    private final int[] byteStarts;
    private final String before;
    private final String after;
    private final String text;

    /** @param replacements other text for the tokens at some indexes */
    EngineSql(Fragment fragment, Map<Integer, String> replacements) {
        this(fragment, replacements, "", "");
    }

    private EngineSql(Fragment fragment, Map<Integer, String> replacements, String before, String after) {
        this.fragment = fragment;
        this.replacements = replacements;
        this.before = before;
        this.after = after;
        this.byteStarts = new int[fragment.size()];
        StringBuilder sql = new StringBuilder(before);
        int bytes = before.getBytes(UTF_8).length;
        for (int i = 0; i < byteStarts.length; i++) {
            String gap = gapBefore(i);
            String spelling = replacements.containsKey(i) ? replacements.get(i) : spelling(fragment, i);
            byteStarts[i] = bytes + gap.length();
            bytes = byteStarts[i] + spelling.getBytes(UTF_8).length;
            sql.append(gap).append(spelling);
        }
        this.text = sql.append(after).toString();
    }

    /** DuckDB reports no position for the table of TABLE t or SUMMARIZE t, so they become forms with FROM. */
    static String spelling(Fragment fragment, int index) {
        Token token = fragment.token(index);
        Token previous = fragment.token(index - 1);
        Token next = fragment.token(index + 1);
        // The default database's name is a reserved word.
        if (token.kind() == Token.Kind.QUOTED_NAME || (token.is("DEFAULT") && next.is("."))) {
            return Quotes.name(token.value());
        }
        if (token.is("TABLE") && next.isName() && !previous.isAny(".", "AS")) {
            return "FROM";
        }
        if (token.is("SUMMARIZE") && (index == 0 || previous.is("(")) && next.isName() && !next.startsQuery()) {
            return "SUMMARIZE FROM";
        }
        return fragment.spelling(token);
    }

    EngineSql enclosed(String prefix, String suffix) {
        return new EngineSql(fragment, replacements, prefix + before, after + suffix);
    }

    String text() {
        return text;
    }

    /** The index of the token at or before a byte offset. */
    int tokenAt(long byteOffset) {
        int found = Arrays.binarySearch(byteStarts, (int) Math.min(byteOffset, Integer.MAX_VALUE));
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    TarnException locate(long byteOffset, TarnException failure) {
        return fragment.source().locate(fragment.token(tokenAt(byteOffset)).start(), failure);
    }

    /** Comments go, and a line break stays only where it joins two strings. */
    private String gapBefore(int index) {
        Token previous = fragment.token(index - 1);
        Token token = fragment.token(index);
        boolean generated = previous.start() == previous.end() || token.start() == token.end();
        if (generated || previous.end() > token.start()) {
            return " ";
        }
        if (previous.end() == token.start()) {
            return token.isName() && previous.isName() ? " " : "";
        }
        boolean joinsStrings = previous.kind() == Token.Kind.STRING
                && token.kind() == Token.Kind.STRING
                && fragment.source()
                        .text()
                        .substring(previous.end(), token.start())
                        .contains("\n");
        return joinsStrings ? "\n" : " ";
    }
}
