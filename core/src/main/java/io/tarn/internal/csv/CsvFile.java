package io.tarn.internal.csv;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.InputFile;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;

/** A CSV file with a header, cut into chunks of whole rows that can be read on any thread. */
public final class CsvFile {
    static final int MAX_ROW_BYTES = 16 << 20;

    private static final int CHUNK_BYTES = 256 * 1024;
    private static final int CHUNK_BYTES_PER_COLUMN = 256;

    private final CsvText text;
    private final CsvHeader header;
    private final long[] boundaries;

    CsvFile(InputFile file, String name, IntUnaryOperator chunkBytesForColumns) {
        this.text = new CsvText(file, name, file.sizeBytes());
        this.header = CsvHeader.read(text);
        this.boundaries =
                findBoundaries(chunkBytesForColumns.applyAsInt(header.columns().size()));
    }

    /**
     * Reads the header and finds the chunks. The caller closes the file.
     *
     * @param name what errors call the file
     */
    public static CsvFile open(InputFile file, String name) {
        return new CsvFile(file, name, columns -> Math.max(CHUNK_BYTES, columns * CHUNK_BYTES_PER_COLUMN));
    }

    /** The columns of the header, all of type STRING. */
    public RowType columns() {
        return header.columns();
    }

    public int chunkCount() {
        return boundaries.length - 1;
    }

    public long chunkBytes(int chunk) {
        return boundaries[chunk + 1] - boundaries[chunk];
    }

    /**
     * Reads the chunks from {@code from} up to {@code to}.
     *
     * @param types one for each column of the header, by position. Text columns are not held to their length.
     */
    public CsvReader read(List<DataType> types, int from, int to, EmptyRows emptyRows) {
        return new CsvReader(cells(from, to, emptyRows), header.columns(), types);
    }

    CellReader cells(int from, int to) {
        return cells(from, to, EmptyRows.kept());
    }

    private CellReader cells(int from, int to, EmptyRows emptyRows) {
        return new CellReader(text, header, Arrays.copyOfRange(boundaries, from, to + 1), emptyRows);
    }

    byte separator() {
        return header.dialect().separator();
    }

    private long[] findBoundaries(int chunkBytes) {
        LongStream.Builder found = LongStream.builder();
        byte[] buffer = {};
        long position = header.end();
        int length = chunkBytes;
        found.add(position);
        while (position + length < text.sizeBytes()) {
            buffer = text.read(position, length, buffer);
            int rowBytes = RowBoundaries.afterLastRow(buffer, length, header.dialect());
            if (rowBytes > 0) {
                position += rowBytes;
                found.add(position);
                length = chunkBytes;
            } else if (length < MAX_ROW_BYTES) {
                length = Math.min(2 * length, MAX_ROW_BYTES);
            } else {
                throw rowTooLong(position, buffer);
            }
        }
        if (position < text.sizeBytes()) {
            found.add(text.sizeBytes());
        }
        return found.build().toArray();
    }

    private TarnException rowTooLong(long position, byte[] row) {
        FieldSplitter fields = new FieldSplitter(row, MAX_ROW_BYTES, header.dialect());
        int column = 0;
        while (column + 1 < columns().size() && fields.next() && !fields.rowEnded()) {
            column++;
        }
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                text.place(position) + ", column " + columns().field(column).name()
                        + ": the row exceeds the limit of " + (MAX_ROW_BYTES >> 20)
                        + " MB. Look for a quote that is never closed, or load such large values from Parquet.");
    }
}
