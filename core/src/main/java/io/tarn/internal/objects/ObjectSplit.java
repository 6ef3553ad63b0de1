package io.tarn.internal.objects;

import io.tarn.internal.plain.PlainTable;
import io.tarn.storage.FileStatus;
import io.tarn.table.Split;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files that planning has seen, and the starts of the paths of others.
 *
 * @param starts each is relative to the table, and none starts with another
 */
record ObjectSplit(int version, List<Found> files, List<String> starts) implements Split {
    private static final int VERSION = 1;

    record Found(
            String path,
            long length,
            long modifiedMillis,
            long accessedMillis,
            @Nullable String owner) implements Serializable {
        static Found of(String path, FileStatus file) {
            return new Found(path, file.sizeBytes(), file.modifiedMillis(), file.accessedMillis(), file.owner());
        }

        String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }

    ObjectSplit {
        PlainTable.checkVersion(version, VERSION);
        files = List.copyOf(files);
        starts = List.copyOf(starts);
    }

    ObjectSplit(List<Found> files, List<String> starts) {
        this(VERSION, files, starts);
    }

    @Override
    public long rowCount() {
        return starts.isEmpty() ? files.size() : UNKNOWN_ROWS;
    }

    /** No file is opened. */
    @Override
    public long sizeBytes() {
        return 0;
    }

    @Override
    public int fileCount() {
        return 0;
    }
}
