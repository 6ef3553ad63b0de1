package io.tarn.internal.rest;

import java.time.Instant;
import java.util.Map;

/** Storage options that open one table's files for a while. */
public record DataToken(Map<String, String> options, long expiresAtMillis) {
    @Override
    public String toString() {
        return "a data token that expires at " + Instant.ofEpochMilli(expiresAtMillis);
    }
}
