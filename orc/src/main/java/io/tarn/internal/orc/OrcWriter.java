package io.tarn.internal.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Batch;
import io.tarn.error.TarnException;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.format.SummarizingWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.OutputFile;
import io.tarn.types.RowType;
import java.io.IOException;
import java.util.Map;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.RowBatchVersion;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** Writes an ORC file. A stripe is buffered whole, so it ends when it fills the writer's memory. */
final class OrcWriter extends SummarizingWriter {
    private final OutputFile output;
    private final RowType columns;
    private final ColumnFiller filler;
    private final VectorizedRowBatch vectors;
    private final @Nullable TimeZone zone;
    private final OrcFile.WriterOptions options;
    /** Opened at the first rows, which show the columns that should do without a dictionary. */
    private @Nullable Writer writer;

    OrcWriter(OutputFile output, WriteRequest request, String codec) {
        super(request);
        this.output = output;
        columns = request.columns();
        zone = FormatOptions.ORC_LEGACY_ZONED.get(request.options()) ? TimeZone.getDefault() : null;
        filler = new ColumnFiller(TimeCoding.OfFile.writtenByTarn(zone));
        TypeDescription schema = OrcTypes.toOrc(columns);
        vectors = schema.createRowBatch(RowBatchVersion.USE_DECIMAL64, 1);
        options = options(request)
                .setSchema(schema)
                .compress(CompressionKind.valueOf(codec))
                .fileSystem(new OneFileSystem(output));
    }

    private Writer writer() throws IOException {
        if (writer == null) {
            writer = OrcFile.createWriter(OneFileSystem.PATH, options);
            writer.addUserMetadata(TimeCoding.NOTE, UTF_8.encode(zone == null ? "" : zone.getID()));
        }
        return writer;
    }

    private static OrcFile.WriterOptions options(WriteRequest request) {
        Map<String, String> table = request.options();
        Configuration settings = new Configuration(false);
        OrcConf.ROWS_BETWEEN_CHECKS.setLong(settings, 1);
        OrcConf.DICTIONARY_IMPL.setString(settings, "hash");
        OrcConf.COMPRESSION_ZSTD_LEVEL.setInt(settings, FormatOptions.ZSTD_LEVEL.get(table));
        long stripeBytes = FormatOptions.BLOCK_SIZE.find(table).orElse(FormatOptions.ORC_STRIPE_SIZE.get(table));
        return OrcFile.writerOptions(settings)
                .stripeSize(Math.max(1, Math.min(stripeBytes, request.memoryBytes())))
                .rowIndexStride(FormatOptions.ORC_ROW_GROUP_ROWS.get(table))
                .blockPadding(false)
                .useUTCTimestamp(true)
                .setKeyProvider(new InMemoryKeystore())
                .memory(new OwnBudget());
    }

    @Override
    protected void encode(Batch batch) {
        for (int i = 0; i < columns.size(); i++) {
            try {
                filler.fill(columns.typeAt(i), batch.column(i), vectors.cols[i]);
            } catch (TarnException e) {
                throw e.at("Column " + columns.field(i).name());
            }
        }
        vectors.size = batch.rowCount();
        if (writer == null) {
            options.directEncodingColumns(DistinctText.columnsOf(batch));
        }
        OrcFailures.writing(output.location(), () -> {
            writer().addRowBatch(vectors);
            return vectors;
        });
        for (ColumnVector column : vectors.cols) {
            ColumnFiller.release(column, batch.rowCount());
        }
    }

    @Override
    protected long complete() {
        return OrcFailures.writing(output.location(), () -> {
            writer().close();
            return output.position();
        });
    }

    @Override
    public long sizeBytes() {
        return output.position() + retainedBytes();
    }

    @Override
    public long retainedBytes() {
        return writer == null ? 0 : writer.estimateMemory();
    }

    @Override
    public void close() {
        output.close();
    }

    /** The library's own manager shares half of the heap among all writers, and remembers those never closed. */
    private static final class OwnBudget implements MemoryManager {
        @Override
        public void addWriter(Path path, long requestedBytes, Callback callback) {}

        @Override
        public void removeWriter(Path path) {}

        @Override
        @Deprecated
        public void addedRow(int rows) {}
    }
}
