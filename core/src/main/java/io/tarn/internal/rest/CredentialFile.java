package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.storage.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file that another process renews. It is read for each request; while it is missing or half written, its last good content serves. */
final class CredentialFile<T> implements Supplier<T> {
    private final Path file;
    private final String expected;
    private final Function<String, T> parser;
    private volatile @Nullable T lastGood;

    /** The parser refuses with an {@link IllegalArgumentException}. */
    CredentialFile(String file, String expected, Function<String, T> parser) {
        this.file = LocalStorage.pathOf(CatalogOptions.location(file));
        this.expected = expected;
        this.parser = parser;
    }

    /** A parser's message may quote the secret, so it is not kept as a cause. */
    @Override
    @SuppressWarnings("UnusedException")
    public T get() {
        try {
            T fresh = parser.apply(Files.readString(file));
            lastGood = fresh;
            return fresh;
        } catch (IOException | IllegalArgumentException e) {
            T earlier = lastGood;
            if (earlier == null) {
                throw new TarnException(
                        ErrorCode.UNAUTHENTICATED,
                        "Cannot read credentials from " + file + ". It must be a readable file with " + expected + ".");
            }
            return earlier;
        }
    }
}
