package io.tarn.storage;

/** An entry of a directory. A directory on an object store has no time, which shows as 0. */
public record FileStatus(Location location, boolean directory, long sizeBytes, long modifiedMillis) {}
