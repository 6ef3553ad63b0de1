package io.tarn.sql;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.sql.parse.Lexer;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.Token;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites what Flink and Spark spell like DuckDB but mean otherwise, which would give wrong rows and no error. */
final class ForeignText {
    private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\(?:\\\\|(\\p{XDigit}{4}))");

    private ForeignText() {}

    /** The common query of a view. The dialect with the same text tells which engine wrote it. */
    static String of(TableName name, View view) {
        String text = view.query();
        boolean flink = text.equals(view.dialects().get("flink"));
        boolean spark = !flink && text.equals(view.dialects().get("spark"));
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Token token : Lexer.tokens(text)) {
            int start = token.start();
            String spelling = text.substring(start, token.end());
            boolean isString = token.kind() == Token.Kind.STRING
                    || (spark && token.kind() == Token.Kind.QUOTED_NAME && spelling.startsWith("\""));
            if (flink && token.is("/") && !text.startsWith("/*", start) && !text.startsWith("*/", start - 1)) {
                // Flink divides whole numbers to a whole number.
                spelling = "//";
            } else if (flink && isString && text.regionMatches(true, start - 2, "u&", 0, 2)) {
                result.setLength(result.length() - 2);
                spelling = Quotes.text(unescaped(token.value()));
            } else if (spark && isString) {
                if (spelling.contains("\\")) {
                    throw TarnException.unsupported(
                            "The view " + name
                                    + " has a backslash in a string of Spark's. Give it a text for Tarn with CALL sys.alter_view_dialect.");
                }
                spelling = Quotes.text(token.value());
            }
            result.append(text, copied, start).append(spelling);
            copied = token.end();
        }
        return result.toString();
    }

    private static String unescaped(String value) {
        return UNICODE_ESCAPE
                .matcher(value)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null ? "\\" : Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
