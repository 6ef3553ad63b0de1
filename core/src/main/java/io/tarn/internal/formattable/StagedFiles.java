package io.tarn.internal.formattable;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.plain.PlainTable;
import io.tarn.storage.Location;
import io.tarn.table.CommitMessage;
import java.io.Serializable;
import java.util.List;

/** A writer's commit message: whole files that lie hidden in the table's directory. */
record StagedFiles(int version, Location table, List<File> files) implements CommitMessage {
    private static final int VERSION = 1;

    record File(Location staged, Location target, BinaryRow partition, long rowCount, long sizeBytes)
            implements Serializable {}

    StagedFiles {
        PlainTable.checkVersion(version, VERSION);
        files = List.copyOf(files);
    }

    StagedFiles(Location table, List<File> files) {
        this(VERSION, table, files);
    }

    @Override
    public long rowCount() {
        return files.stream().mapToLong(File::rowCount).sum();
    }
}
