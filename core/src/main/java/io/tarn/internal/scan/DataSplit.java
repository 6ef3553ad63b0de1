package io.tarn.internal.scan;

import io.tarn.internal.manifest.ManifestBytes;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.table.Split;
import java.io.Serializable;
import java.util.List;

/** Files of one bucket. In a primary-key table they include every file that shares a wanted key with one of them. */
record DataSplit(List<ManifestEntry> files) implements Split {
    @Override
    public long rowCount() {
        return ManifestEntry.rowCount(files);
    }

    @Override
    public long sizeBytes() {
        return ManifestEntry.sizeBytes(files);
    }

    @Override
    public int fileCount() {
        return files.size();
    }

    private Object writeReplace() {
        return new Serialised(ManifestBytes.encode(files));
    }

    /** The bytes carry their version. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Serialised(byte[] files) implements Serializable {
        private Object readResolve() {
            return new DataSplit(ManifestBytes.decode(files));
        }
    }
}
