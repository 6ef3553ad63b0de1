package io.tarn.internal.formattable;

import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.datafile.DataFileOptions;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.store.Environment;
import io.tarn.storage.Location;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes one writer's hidden files, and owns them until they are handed over. Thread-safe. */
final class FileMaker {
    private final FormatTable table;
    private final TableFiles files;
    private final long targetBytes;
    private final String id = Uuids.next();
    private final AtomicInteger count = new AtomicInteger();
    private final List<Location> owned = Collections.synchronizedList(new ArrayList<>());
    private final List<StagedFiles.File> finished = Collections.synchronizedList(new ArrayList<>());

    record Started(Location staged, Location target, FileWriter writer) {}

    FileMaker(FormatTable table) {
        this.table = table;
        files = TableFiles.of(table.schema());
        targetBytes = DataFileOptions.targetSizeBytes(table.schema());
    }

    RowType columns() {
        return files.columns();
    }

    Started start(Location directory) {
        String unique = id + "-" + count.getAndIncrement();
        String prefix = DataFileOptions.PREFIX.get(files.options());
        if (PartitionPaths.isHidden(prefix) || prefix.contains("/")) {
            throw TarnException.invalidArgument("With the '" + DataFileOptions.PREFIX.key() + "' '" + prefix
                    + "', no reader would find the files of " + table.name()
                    + ". Start it with a letter, and use no slash.");
        }
        Location staged = table.location().child(PlainTable.STAGED_PREFIX + unique);
        owned.add(staged);
        Environment environment = table.environment();
        WriteRequest request = new WriteRequest(
                files.columns(),
                Map.of(),
                files.options(),
                environment.memory().fileWriterBytes(),
                environment.workers());
        return new Started(
                staged,
                directory.child(prefix + unique + files.format().suffix()),
                files.format().write(table.storage().create(staged), request));
    }

    boolean isFull(Started file) {
        return file.writer().sizeBytes() >= targetBytes;
    }

    void finish(Started file, BinaryRow partition) {
        FileSummary summary = file.writer().finish();
        finished.add(
                new StagedFiles.File(file.staged(), file.target(), partition, summary.rowCount(), summary.sizeBytes()));
    }

    /** Every file must be finished. */
    StagedFiles handOver() {
        table.storage().sync(table.location(), List.copyOf(owned));
        StagedFiles message = new StagedFiles(table.location(), finished);
        finished.clear();
        owned.clear();
        return message;
    }

    void deleteRest() {
        Publication.discard(table.storage(), List.copyOf(owned));
        owned.clear();
    }
}
