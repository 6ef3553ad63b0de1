package io.tarn.server.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The current row of a result. */
public final class Row {
    private final ResultSet result;

    Row(ResultSet result) {
        this.result = result;
    }

    public String text(String column) {
        return Objects.requireNonNull(findText(column), column);
    }

    public @Nullable String findText(String column) {
        return (String) value(column);
    }

    public long number(String column) {
        return Objects.requireNonNull(findNumber(column), column);
    }

    public @Nullable Long findNumber(String column) {
        return value(column) instanceof Number number ? number.longValue() : null;
    }

    public boolean flag(String column) {
        return number(column) != 0;
    }

    private @Nullable Object value(String column) {
        try {
            return result.getObject(column);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
