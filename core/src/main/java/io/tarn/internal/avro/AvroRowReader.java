package io.tarn.internal.avro;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.format.RowPositions;
import io.tarn.storage.InputFile;
import io.tarn.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some columns of every row of an Avro data file. */
final class AvroRowReader implements BatchReader {
    private static final int MAX_BATCH_BYTES = 4 << 20;

    private final InputFile file;
    private final RowType columns;
    private final int batchRows;
    private final AvroBlocks blocks;
    private final VectorBuilder rows;
    private final ValueReader record;
    private final RowPositions positions;
    private AvroDecoder block = new AvroDecoder(new byte[0]);
    private long leftInBlock;
    private long nextPosition;

    AvroRowReader(InputFile file, RowType columns, int batchRows) {
        this.file = file;
        this.columns = columns;
        this.batchRows = batchRows;
        positions = new RowPositions(columns);
        rows = VectorBuilder.of(positions.storedColumns());
        try {
            blocks = new AvroBlocks(file);
            AvroSchema schema = AvroSchema.parseRecord(blocks.schemaJson());
            record = new ValueReader("", schema, positions.storedColumns(), rows);
        } catch (RuntimeException e) {
            file.close();
            throw explained(e);
        }
    }

    @Override
    public @Nullable Batch next() {
        rows.clear();
        try {
            for (long bytes = 0; rows.size() < batchRows && bytes < MAX_BATCH_BYTES && hasRecord(); leftInBlock--) {
                int start = block.position();
                record.readFields(block);
                bytes += block.position() - start;
            }
        } catch (RuntimeException e) {
            throw explained(e);
        }
        if (rows.size() == 0) {
            return null;
        }
        List<Vector> vectors = positions.addTo(((RowVector) rows.build()).fields(), nextPosition, rows.size());
        nextPosition += rows.size();
        return new Batch(columns, rows.size(), vectors);
    }

    private boolean hasRecord() {
        while (leftInBlock == 0) {
            AvroBlocks.checkEnd(block);
            if (!blocks.hasNext()) {
                return false;
            }
            block = blocks.next();
            leftInBlock = blocks.recordCount();
            if (leftInBlock > block.remaining()) {
                throw new IllegalArgumentException("a block is too short for its records");
            }
        }
        return true;
    }

    private RuntimeException explained(RuntimeException failure) {
        if (failure instanceof IllegalArgumentException) {
            return TarnException.corruptFile(file.location(), String.valueOf(failure.getMessage()), failure);
        }
        return failure instanceof TarnException known
                        && (known.code() == ErrorCode.UNSUPPORTED || known.code() == ErrorCode.INVALID_DATA)
                ? known.at("Cannot read " + file.location())
                : failure;
    }

    @Override
    public void close() {
        file.close();
    }
}
