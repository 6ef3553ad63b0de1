package io.tarn.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** A response that is not a JSON tree. */
public record Content(String type, ByteBuffer bytes) {
    public static Content text(String type, String text) {
        return new Content(type + "; charset=utf-8", ByteBuffer.wrap(text.getBytes(UTF_8)));
    }
}
