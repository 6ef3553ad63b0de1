package io.tarn.internal.mosaic;

import io.tarn.data.Batch;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.format.ColumnSummarizer;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.format.SummarizingWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.ByteRange;
import io.tarn.storage.OutputFile;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Buffers a row group, and encodes its buckets side by side. */
final class MosaicWriter extends SummarizingWriter {
    /** What a page's buffer takes beside its values. */
    private static final int PAGE_OVERHEAD_BYTES = 256;

    private final OutputFile output;
    private final WriteRequest request;
    private final MosaicOptions options;
    private final FileSchema schema;
    private final List<BucketShape> shapes;

    /** For each position in the file, the index of that column in a batch. */
    private final int[] sources;

    private final List<Integer> statsPositions;
    private final long overheadBytes;
    private final long rowGroupBytes;
    private final Output index = new Output();

    private List<BucketWriter> buckets = List.of();
    private List<ColumnSummarizer> summarizers = List.of();
    private int groupCount;
    private int bufferedRows;
    private long bufferedBytes;
    private long flushedBytes;

    MosaicWriter(OutputFile output, WriteRequest request, MosaicOptions options) {
        super(request);
        this.output = output;
        this.request = request;
        this.options = options;
        schema = FileSchema.of(request.columns(), options.bucketCount());
        shapes = IntStream.range(0, schema.bucketCount())
                .mapToObj(bucket -> new BucketShape(schema, bucket))
                .toList();
        sources = new int[schema.size()];
        for (int i = 0; i < sources.length; i++) {
            sources[schema.find(request.columns().field(i).name())] = i;
        }
        statsPositions = options.statsColumns().stream()
                .map(this::statsPosition)
                .distinct()
                .toList();
        overheadBytes = PAGE_OVERHEAD_BYTES
                * shapes.stream().mapToLong(BucketShape::pageCount).sum();
        // Buffers grow by half, and the encoded group is held beside them.
        rowGroupBytes = Math.max(1, Math.min(options.rowGroupBytes(), request.memoryBytes() / 2));
        startGroup();
    }

    private int statsPosition(String name) {
        int position = schema.find(name);
        String refusal = "The option '" + FormatOptions.MOSAIC_STATS_COLUMNS.key() + "' names '" + name + "', ";
        if (position < 0) {
            throw TarnException.invalidArgument(refusal + "which is no column of the files."
                    + Suggestions.hint(name, request.columns().names()));
        }
        DataType type = schema.typeAt(position);
        if (!(type instanceof ScalarType)
                || type.kind().isBinary()
                || ValueCoding.of(type) == ValueCoding.WIDE_DECIMAL) {
            throw TarnException.invalidArgument(
                    refusal + "but Mosaic keeps no statistics for " + type + ". Leave the column out.");
        }
        return position;
    }

    private void startGroup() {
        buckets = shapes.stream().map(BucketWriter::new).toList();
        summarizers = statsPositions.stream()
                .map(position -> new ColumnSummarizer(schema.typeAt(position)))
                .toList();
        bufferedRows = 0;
        bufferedBytes = 0;
    }

    @Override
    protected void encode(Batch batch) {
        int rows = batch.rowCount();
        long bytes = 0;
        for (int i = 0; i < sources.length; i++) {
            bytes += BucketWriter.weigh(request.columns().typeAt(i), batch.column(i), rows);
        }
        if (bytes > rowGroupBytes && rows > 1) {
            encodeInSlices(batch, (int) Math.max(1, rows * rowGroupBytes / bytes / 4));
            return;
        }
        if (bufferedBytes + bytes > rowGroupBytes) {
            flush();
        }
        request.workers().forEach(buckets.size(), bucket -> {
            int start = schema.startOf(bucket);
            for (int column = 0; column < shapes.get(bucket).columnCount(); column++) {
                buckets.get(bucket).add(column, batch.column(sources[start + column]));
            }
        });
        for (int i = 0; i < summarizers.size(); i++) {
            summarizers.get(i).add(batch.column(sources[statsPositions.get(i)]));
        }
        bufferedRows += rows;
        bufferedBytes += bytes;
    }

    private void encodeInSlices(Batch batch, int sliceRows) {
        int[] rows = IntStream.range(0, batch.rowCount()).toArray();
        Batch slice = null;
        for (int from = 0; from < rows.length; from += sliceRows) {
            slice = batch.take(rows, from, Math.min(sliceRows, rows.length - from), slice);
            encode(slice);
        }
    }

    private void flush() {
        if (bufferedRows == 0) {
            return;
        }
        Map<Integer, RowGroup.Extent> extents = new HashMap<>();
        for (BucketWriter.Encoded bucket : request.workers().map(buckets, writer -> writer.finish(options))) {
            extents.put(
                    extents.size(),
                    new RowGroup.Extent(
                            new ByteRange(output.position(), bucket.content().size()), bucket.plainBytes()));
            bucket.content().writeTo(output);
        }
        new RowGroup(bufferedRows, extents, statistics()).write(index);
        groupCount++;
        flushedBytes += bufferedBytes;
        startGroup();
    }

    /** A column with a NaN has no bounds, and so is left out. */
    private Map<Integer, RowGroup.Statistics> statistics() {
        Map<Integer, RowGroup.Statistics> statistics = new HashMap<>();
        for (int i = 0; i < summarizers.size(); i++) {
            FileSummary.Column summary = summarizers.get(i).finish();
            Output bounds = new Output();
            if (summary.bounds() != null) {
                ValueCoding.of(schema.typeAt(statsPositions.get(i))).write(summary.bounds(), 2, bounds);
            }
            if (summary.bounds() != null || summary.nullCount() == bufferedRows) {
                statistics.put(
                        statsPositions.get(i), new RowGroup.Statistics((int) summary.nullCount(), bounds.asInput()));
            }
        }
        return statistics;
    }

    @Override
    protected long complete() {
        flush();
        Output plainSchema = schema.write(request.columns());
        Output tail = new Output();
        tail.reserve(Integer.BYTES).putInt(plainSchema.size());
        Blocks.compress(options, plainSchema, tail);
        Footer footer = new Footer(
                output.position() + tail.size(), output.position(), schema.bucketCount(), groupCount, options.codec());
        tail.put(index.asInput());
        footer.write(tail);
        tail.writeTo(output);
        return output.position();
    }

    @Override
    public long sizeBytes() {
        double ratio = flushedBytes == 0 ? 1 : (double) output.position() / flushedBytes;
        return output.position() + index.size() + (long) (ratio * bufferedBytes);
    }

    @Override
    public long retainedBytes() {
        return bufferedBytes * 3 / 2 + overheadBytes + index.capacity();
    }

    @Override
    public void close() {
        output.close();
    }
}
