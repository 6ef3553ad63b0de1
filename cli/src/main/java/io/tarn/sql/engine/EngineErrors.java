package io.tarn.sql.engine;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns DuckDB's errors, which arrive as JSON, into one line about the user's text. */
final class EngineErrors {
    private static final Pattern INTERNAL_SCHEMA = Pattern.compile("(memory\\.)?" + TableScan.PREFIX + "\\d+\\.");
    private static final int MAX_LENGTH = 600;

    private EngineErrors() {}

    /** @param sql the text that DuckDB's positions refer to, if they do */
    static TarnException translate(Exception failure, @Nullable EngineSql sql) {
        String message = String.valueOf(failure.getMessage());
        int start = message.indexOf("{\"exception_type\"");
        if (start < 0) {
            return new TarnException(ErrorCode.INVALID_ARGUMENT, oneLine(message), failure);
        }
        Json error = Json.parse(message.substring(start));
        TarnException translated = new TarnException(
                code(error.text("exception_type")), oneLine(error.text("exception_message")), failure);
        return sql == null ? translated : located(translated, error, sql);
    }

    /** The error that {@code json_serialize_sql} returns as its result. */
    static TarnException syntax(Json error, EngineSql sql) {
        return located(TarnException.invalidArgument(oneLine(error.text("error_message"))), error, sql);
    }

    /** Text of DuckDB's without the names of the schemas that hold table references. */
    static String withoutInternalNames(String text) {
        return text.contains(TableScan.PREFIX) ? INTERNAL_SCHEMA.matcher(text).replaceAll("") : text;
    }

    private static TarnException located(TarnException failure, Json error, EngineSql sql) {
        String position = error.text("position");
        return position.isEmpty() ? failure : sql.locate(Long.parseLong(position), failure);
    }

    private static ErrorCode code(String exceptionType) {
        return switch (exceptionType) {
            case "Conversion", "Out of Range", "Invalid Input" -> ErrorCode.INVALID_DATA;
            case "IO" -> ErrorCode.STORAGE;
            case "Out of Memory" -> ErrorCode.LIMIT_EXCEEDED;
            case "Not implemented" -> ErrorCode.UNSUPPORTED;
            default -> ErrorCode.INVALID_ARGUMENT;
        };
    }

    private static String oneLine(String message) {
        String line = withoutInternalNames(message).strip().replaceAll("[\\s\\p{Cc}]+", " ");
        // DuckDB's own advice is a SET statement, which Tarn does not take.
        if (line.startsWith("Max expression depth limit")) {
            return "The expression is nested more than 1,000 deep. Split it, or use IN for a long chain of OR.";
        }
        if (line.length() > MAX_LENGTH) {
            line = line.substring(0, MAX_LENGTH) + "...";
        }
        return line.startsWith("syntax") ? "S" + line.substring(1) + "." : line;
    }
}
