package io.tarn.sql.parse;

import io.tarn.error.TarnException;
import org.jspecify.annotations.Nullable;

/**
 * SQL text and where it came from.
 *
 * @param origin a file's name or an option's, to show in errors
 */
public record Source(String text, @Nullable String origin) {
    public static Source of(String text) {
        return new Source(text, null);
    }

    public TarnException error(int offset, String message) {
        return locate(offset, TarnException.invalidArgument(message));
    }

    /** Puts the line and column in front of a failure, unless it has a more exact place in this text already. */
    public TarnException locate(int offset, TarnException failure) {
        String prefix = origin == null ? "Line " : origin + ", line ";
        if (String.valueOf(failure.getMessage()).startsWith(prefix)) {
            return failure;
        }
        long line = 1 + text.chars().limit(offset).filter(c -> c == '\n').count();
        int column = 1 + text.codePointCount(text.lastIndexOf('\n', offset - 1) + 1, offset);
        return failure.at(prefix + line + ", column " + column);
    }
}
