package io.tarn.internal.avro;

import io.tarn.data.Batch;
import io.tarn.data.RowVector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.format.SummarizingWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.OutputFile;
import io.tarn.types.RowType;

/** Writes an Avro data file, handing its blocks to the output as they fill. */
final class AvroRowWriter extends SummarizingWriter {
    private static final int OUTPUT_BYTES = 256 << 10;

    private final OutputFile output;
    private final RowType columns;
    private final AvroFileWriter file;

    AvroRowWriter(OutputFile output, WriteRequest request, AvroCodec codec) {
        super(request);
        this.output = output;
        columns = request.columns();
        int level = FormatOptions.ZSTD_LEVEL.get(request.options());
        file = new AvroFileWriter(new AvroLayout(RowSchema.toJson(columns)), codec, level);
    }

    @Override
    protected void encode(Batch batch) {
        ValueWriter record = new ValueWriter(columns, new RowVector(batch.rowCount(), batch.columns(), null));
        for (int row = 0; row < batch.rowCount(); row++) {
            AvroEncoder block = file.next();
            record.writeFields(row, block);
            if (block.size() > AvroBlocks.MAX_BLOCK_BYTES / 2) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Cannot write " + output.location() + ": a row is larger than "
                                + (AvroBlocks.MAX_BLOCK_BYTES >> 21) + " MB. Use smaller values.");
            }
            if (file.sizeBytes() >= OUTPUT_BYTES) {
                file.drainTo(output);
            }
        }
    }

    @Override
    protected long complete() {
        output.write(file.finish());
        return output.position();
    }

    @Override
    public long sizeBytes() {
        return output.position() + file.sizeBytes();
    }

    @Override
    public long retainedBytes() {
        return file.retainedBytes();
    }

    @Override
    public void close() {
        output.close();
    }
}
