package io.tarn.internal.engine;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The running value of a function that works on Java objects, of the classes that {@link Values} lists. It changes in
 * place, so that a key's merge takes time in proportion to its versions.
 */
interface Accumulator {
    /** Starts again from this value, taken as it is. */
    void seed(Object value);

    void add(Object value);

    /** Only called on functions that {@linkplain AggregateFunction#canRetract can retract}. */
    default void retract(Object value) {
        throw new UnsupportedOperationException();
    }

    Object result();

    /** Starts again, with a first addition. Returns false if the running value is still null. */
    default boolean start(Object value) {
        seed(value);
        return true;
    }

    /** Whether {@link #check} can fail. */
    default boolean refusesSomeValues() {
        return false;
    }

    /** Refuses a value that no merge could take. */
    default void check(Object value) {}

    /** A form of a value whose {@code equals} compares binary content too. */
    static @Nullable Object identity(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Accumulator::identity).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
            map.forEach((key, entry) -> entries.put(identity(key), identity(entry)));
            return entries;
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }
}
