package io.tarn.storage;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes the streams of {@link Storage#browse}. */
public final class Listings {
    private Listings() {}

    /** Asks for each element when it is needed, until there is none. */
    public static <T> Stream<T> of(Supplier<Optional<T>> next) {
        return Stream.generate(next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }
}
