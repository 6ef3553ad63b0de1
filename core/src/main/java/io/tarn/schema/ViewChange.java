package io.tarn.schema;

import org.jspecify.annotations.Nullable;

/** One change to a {@link View}. */
public sealed interface ViewChange {
    sealed interface OfDialect extends ViewChange {
        String dialect();
    }

    record AddDialect(String dialect, String query) implements OfDialect {}

    record UpdateDialect(String dialect, String query) implements OfDialect {}

    record DropDialect(String dialect) implements OfDialect {}

    record SetOption(String key, String value) implements ViewChange {}

    record ResetOption(String key) implements ViewChange {}

    record SetComment(@Nullable String comment) implements ViewChange {}
}
