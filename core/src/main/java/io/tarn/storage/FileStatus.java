package io.tarn.storage;

/** An entry of a directory. */
public record FileStatus(Location location, boolean directory, long sizeBytes, long modifiedMillis) {}
