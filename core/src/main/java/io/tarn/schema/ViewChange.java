package io.tarn.schema;

import org.jspecify.annotations.Nullable;

/** One change to a {@link View}. */
public sealed interface ViewChange {
    record AddDialect(String dialect, String query) implements ViewChange {}

    record UpdateDialect(String dialect, String query) implements ViewChange {}

    record DropDialect(String dialect) implements ViewChange {}

    record SetOption(String key, String value) implements ViewChange {}

    record ResetOption(String key) implements ViewChange {}

    record SetComment(@Nullable String comment) implements ViewChange {}
}
