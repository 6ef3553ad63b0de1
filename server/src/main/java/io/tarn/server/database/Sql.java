package io.tarn.server.database;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs statements. A value that is a collection stands for the list of its elements, and an enum for its name. */
public interface Sql {
    <T> List<T> list(Function<Row, T> mapper, String text, @Nullable Object... values);

    /** Returns the number of rows changed. A repeated key is {@code ALREADY_EXISTS}, any other broken constraint {@code COMMIT_CONFLICT}. */
    int update(String text, @Nullable Object... values);

    default <T> Optional<T> find(Function<Row, T> mapper, String text, @Nullable Object... values) {
        return list(mapper, text, values).stream().findFirst();
    }

    default boolean exists(String text, @Nullable Object... values) {
        return find(row -> true, text + " LIMIT 1", values).isPresent();
    }

    default boolean exists(Query query) {
        return exists(query.text(), query.values());
    }

    default <T> List<T> list(Function<Row, T> mapper, Query query) {
        return list(mapper, query.text(), query.values());
    }
}
