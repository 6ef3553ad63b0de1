package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.write.WriteOptions;
import io.tarn.table.Commit;
import io.tarn.table.CommitMessage;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the rows of some files to a table's data files, on all cores and in order. */
final class LoadWriter {
    /** Below this, another writer would only make the table's files smaller. */
    private static final long MIN_BYTES_PER_WRITER = 8 << 20;

    private final Table table;
    private final ProgressListener progress;
    private final List<Part> parts = new ArrayList<>();
    private volatile boolean failed;

    private record Part(SourceFile file, int index) {
        long sizeBytes() {
            return file.partBytes(index);
        }
    }

    LoadWriter(Table table, List<SourceFile> files, ProgressListener progress) {
        this.table = table;
        this.progress = progress;
        for (SourceFile file : files) {
            file.checkFits(table.schema().columns());
            for (int i = 0; i < file.partCount(); i++) {
                parts.add(new Part(file, i));
            }
        }
    }

    /** Adds the files to a commit and returns the number of rows. After a failure, no file is left. */
    long writeTo(Commit commit) {
        long totalBytes = parts.stream().mapToLong(Part::sizeBytes).sum();
        progress.begin("Loading", totalBytes, ProgressListener.Unit.BYTES);
        List<List<Part>> ranges = divide(totalBytes);
        Table shared = withBufferSharedBy(ranges.size());
        CommitMessage[] messages = new CommitMessage[ranges.size()];
        try {
            Workers.shared().forEach(messages.length, i -> messages[i] = write(shared, ranges.get(i), messages.length));
        } catch (RuntimeException | Error e) {
            Stream.of(messages).filter(Objects::nonNull).forEach(commit::add);
            Cleanup.after(e, commit::abort);
            throw e;
        }
        Stream.of(messages).forEach(commit::add);
        return Stream.of(messages).mapToLong(CommitMessage::rowCount).sum();
    }

    /** Consecutive ranges of about equal size. A primary-key table gets one writer, which must see every key. */
    private List<List<Part>> divide(long totalBytes) {
        long writers = table.schema().hasPrimaryKey()
                ? 1
                : Math.min(ReadAhead.affordableThreads(), totalBytes / MIN_BYTES_PER_WRITER);
        List<List<Part>> ranges = new ArrayList<>();
        int from = 0;
        long bytes = 0;
        for (int i = 0; i < parts.size(); i++) {
            long size = parts.get(i).sizeBytes();
            if (i > from
                    && ranges.size() + 1 < writers
                    && bytes + size / 2 > totalBytes / writers * (ranges.size() + 1)) {
                ranges.add(parts.subList(from, i));
                from = i;
            }
            bytes += size;
        }
        ranges.add(parts.subList(from, parts.size()));
        return ranges;
    }

    private Table withBufferSharedBy(int writers) {
        if (writers == 1) {
            return table;
        }
        long bytes = Math.min(
                WriteOptions.BUFFER_SIZE.get(table.schema().options()),
                MemoryBudget.ofProcess().writeBufferBytes() / writers);
        return table.withOptions(Map.of(WriteOptions.BUFFER_SIZE.key(), bytes + " b"));
    }

    /** Gives no message if another writer has failed. */
    private @Nullable CommitMessage write(Table target, List<Part> range, int writers) {
        Function<Part, BatchReader> open =
                part -> part.file.read(part.index, table.schema().columns(), progress::advance);
        try (TableWriter writer = target.newWriter();
                BatchReader rows = writers == 1 ? new ReadAhead<>(range, open) : BatchReader.concat(range, open)) {
            for (Batch batch = rows.next(); batch != null && !failed; batch = rows.next()) {
                writer.write(batch);
            }
            return failed ? null : writer.prepareCommit();
        } catch (RuntimeException | Error e) {
            failed = true;
            throw e;
        }
    }
}
