package io.tarn.internal.formattable;

import io.tarn.data.Batch;
import io.tarn.data.RowKind;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.write.BatchCheck;
import io.tarn.internal.write.Defaults;
import io.tarn.internal.write.PartitionTable;
import io.tarn.internal.write.WriteOptions;
import io.tarn.schema.TableSchema;
import io.tarn.table.CommitMessage;
import io.tarn.table.TableWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Routes rows to their partitions. The first few partitions write at once; the rows of the others wait in memory. */
final class FormatWriter implements TableWriter {
    private final FormatTable table;
    private final BatchCheck check;
    private final Defaults defaults;
    private final PartitionTable partitions;
    private final PartitionPaths paths;
    private final FileMaker maker;
    private final int[] storedColumns;
    private final long bufferBytes;
    private final long directPartitions;
    private final List<PartitionWriter> writers = new ArrayList<>();
    private long rowCount;
    private long waitingBytes;

    FormatWriter(FormatTable table) {
        TableSchema schema = table.schema();
        TableFiles.check(schema);
        this.table = table;
        check = new BatchCheck(table.name(), schema);
        defaults = new Defaults(schema.columns());
        partitions = new PartitionTable(schema);
        paths = table.paths();
        maker = new FileMaker(table);
        storedColumns = schema.columns().indexesOf(maker.columns().names());
        MemoryBudget memory = table.environment().memory();
        bufferBytes = Math.min(WriteOptions.BUFFER_SIZE.get(schema.options()), memory.writeBufferBytes()) / 2;
        directPartitions = Math.max(1, bufferBytes / memory.fileWriterBytes());
    }

    @Override
    public void write(Batch given) {
        for (int row = 0; given.kinds() != null && row < given.rowCount(); row++) {
            if (given.kind(row) != RowKind.INSERT) {
                throw table.lacks(
                        "row-level changes, and row " + (rowCount + row + 1) + " is one (" + given.kind(row) + ")");
            }
        }
        if (given.rowCount() == 0) {
            return;
        }
        Batch batch = defaults.fill(given);
        check.check(batch, rowCount);
        rowCount += batch.rowCount();
        int[] numbers = new int[batch.rowCount()];
        partitions.number(batch, numbers);
        while (writers.size() < partitions.partitions().size()) {
            BinaryRow values = partitions.partitions().get(writers.size());
            writers.add(new PartitionWriter(maker, values, paths.directory(paths.texts(values))));
        }
        route(batch.select(storedColumns), numbers);
        if (waitingBytes > bufferBytes) {
            spill();
        }
    }

    private void route(Batch rows, int[] numbers) {
        if (writers.size() == 1) {
            writers.get(0).write(rows);
            return;
        }
        long[] order = new long[numbers.length];
        Arrays.setAll(order, row -> (long) numbers[row] << Integer.SIZE | row);
        Arrays.sort(order);
        int[] positions = Arrays.stream(order).mapToInt(entry -> (int) entry).toArray();
        int from = 0;
        while (from < positions.length) {
            int number = numbers[positions[from]];
            int to = from + 1;
            while (to < positions.length && numbers[positions[to]] == number) {
                to++;
            }
            Batch own = to - from == positions.length ? rows : rows.take(positions, from, to - from, null);
            if (number < directPartitions) {
                writers.get(number).write(own);
            } else {
                waitingBytes += writers.get(number).hold(own);
            }
            from = to;
        }
    }

    /** Writes the largest waiting partitions, since they make the best files. */
    private void spill() {
        List<PartitionWriter> largest = new ArrayList<>();
        for (PartitionWriter writer : writers.stream()
                .sorted(Comparator.comparingLong(PartitionWriter::heldBytes).reversed())
                .toList()) {
            if (waitingBytes > bufferBytes / 2) {
                waitingBytes -= writer.heldBytes();
                largest.add(writer);
            }
        }
        finish(largest);
    }

    private void finish(List<PartitionWriter> some) {
        table.environment()
                .workers()
                .forEach(
                        some.size(),
                        table.environment().memory().tasks(),
                        i -> some.get(i).finish());
    }

    @Override
    public CommitMessage prepareCommit() {
        finish(writers);
        waitingBytes = 0;
        return maker.handOver();
    }

    @Override
    public void close() {
        writers.forEach(PartitionWriter::abandon);
        maker.deleteRest();
    }
}
