package io.tarn.server.database;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Statements on one connection. */
record ConnectionSql(Connection connection) implements Sql {
    private static final int SQLITE_CONSTRAINT = 19;

    @Override
    public <T> List<T> list(Function<Row, T> mapper, String text, @Nullable Object... values) {
        try (PreparedStatement statement = prepare(text, values);
                ResultSet result = statement.executeQuery()) {
            List<T> rows = new ArrayList<>();
            Row row = new Row(result);
            while (result.next()) {
                rows.add(mapper.apply(row));
            }
            return rows;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public int update(String text, @Nullable Object... values) {
        try (PreparedStatement statement = prepare(text, values)) {
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private PreparedStatement prepare(String text, @Nullable Object[] values) throws SQLException {
        StringBuilder expanded = new StringBuilder();
        List<@Nullable Object> flat = new ArrayList<>();
        int done = 0;
        for (Object value : values) {
            int mark = text.indexOf('?', done);
            Collection<?> elements = value instanceof Collection<?> many ? many : Collections.singleton(value);
            expanded.append(text, done, mark)
                    .append(elements.isEmpty() ? "NULL" : "?" + ", ?".repeat(elements.size() - 1));
            flat.addAll(elements);
            done = mark + 1;
        }
        PreparedStatement statement = connection.prepareStatement(
                expanded.append(text, done, text.length()).toString());
        for (int i = 0; i < flat.size(); i++) {
            Object value = flat.get(i);
            statement.setObject(
                    i + 1,
                    value instanceof Enum<?> constant
                            ? constant.name()
                            : value instanceof Boolean flag ? (Object) (flag ? 1 : 0) : value);
        }
        return statement;
    }

    static TarnException failure(SQLException cause) {
        String state = String.valueOf(cause.getSQLState());
        boolean isSqlite = cause.getErrorCode() == SQLITE_CONSTRAINT;
        if (state.equals("23505")
                || (isSqlite && String.valueOf(cause.getMessage()).contains("UNIQUE"))) {
            return new TarnException(ErrorCode.ALREADY_EXISTS, "That exists already.");
        }
        if (state.startsWith("23") || state.startsWith("40") || isSqlite) {
            return new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Nothing was changed: another request changed the same things meanwhile. Try again.");
        }
        if (state.startsWith("22") || state.startsWith("54")) {
            return TarnException.invalidArgument("A name or value is too long, or holds a NUL character.");
        }
        return new TarnException(ErrorCode.STORAGE, "The server's database failed.", cause);
    }
}
