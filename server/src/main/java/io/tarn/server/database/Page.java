package io.tarn.server.database;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a listing, and the key to go on from if there is more. */
public record Page<T>(List<T> items, @Nullable String next) {
    public <U> Page<U> map(Function<T, U> convert) {
        return new Page<>(items.stream().map(convert).toList(), next);
    }

    /** Leaves out the items that have gone since they were listed. */
    public <U> Page<U> mapPresent(Function<T, Optional<U>> convert) {
        return new Page<>(items.stream().map(convert).flatMap(Optional::stream).toList(), next);
    }
}
