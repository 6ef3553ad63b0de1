package io.tarn.internal.s3;

import io.tarn.error.TarnException;
import io.tarn.storage.Location;

/** A location as a bucket and a key. The key of a bucket's root is empty. */
record ObjectName(Location location, String bucket, String key) {
    static ObjectName of(Location location) {
        String path = location.path();
        int start = path.indexOf("://") + "://".length();
        int slash = path.indexOf('/', start);
        String bucket = path.substring(start, slash < 0 ? path.length() : slash);
        if (!path.contains("://") || bucket.isEmpty()) {
            throw TarnException.invalidArgument(
                    "The location " + location + " names no bucket. Write s3://BUCKET/PATH.");
        }
        return new ObjectName(location, bucket, slash < 0 ? "" : path.substring(slash + 1));
    }

    boolean isRoot() {
        return key.isEmpty();
    }

    /** What the keys below this directory start with. It is the key of the directory's marker too. */
    String prefix() {
        return isRoot() ? "" : key + "/";
    }

    ObjectName marker() {
        return new ObjectName(location, bucket, prefix());
    }

    ObjectName parent() {
        return of(location.parent());
    }

    /** The name of a key that starts with {@link #prefix}. */
    ObjectName below(String fullKey) {
        return new ObjectName(location.child(fullKey.substring(prefix().length())), bucket, fullKey);
    }
}
