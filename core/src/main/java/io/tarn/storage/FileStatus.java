package io.tarn.storage;

import org.jspecify.annotations.Nullable;

/** An entry of a directory. A directory on an object store has no time, which shows as 0.
 *
 * @param accessedMillis like the owner, known only to {@link Storage#browse} on a Hadoop file system; otherwise 0
 */
public record FileStatus(
        Location location,
        boolean directory,
        long sizeBytes,
        long modifiedMillis,
        long accessedMillis,
        @Nullable String owner) {
    public FileStatus(Location location, boolean directory, long sizeBytes, long modifiedMillis) {
        this(location, directory, sizeBytes, modifiedMillis, 0, null);
    }
}
