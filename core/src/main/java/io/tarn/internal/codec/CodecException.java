package io.tarn.internal.codec;

import org.jspecify.annotations.Nullable;

/** Compressed data is malformed, or does not have the length that its container claims. */
public final class CodecException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CodecException(Codec codec, String problem, @Nullable Throwable cause) {
        super(codec + " data " + problem, cause);
    }
}
