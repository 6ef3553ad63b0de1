package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.TextFile;
import io.tarn.internal.text.TextOptions;
import io.tarn.storage.InputFile;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A CSV file with a header, cut into chunks of whole rows that can be read on any thread. */
public final class CsvFile {

    private static final int CHUNK_BYTES = 256 * 1024;
    private static final int CHUNK_BYTES_PER_COLUMN = 256;

    private final TextFile text;
    private final CsvHeader header;
    private final long[] boundaries;

    CsvFile(InputFile file, String name, IntUnaryOperator chunkBytesForColumns) {
        this.text = TextFile.plain(file, name);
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
        RowType typed = RowType.of(IntStream.range(0, types.size())
                .mapToObj(i ->
                        columns().field(i).withType(types.get(i).kind().isText() ? DataTypes.STRING : types.get(i)))
                .toList());
        return new CsvReader(
                cells(from, to, emptyRows), typed, TextOptions.CsvMode.FAILFAST, i -> new CodeGuard(types.get(i)));
    }

    CellReader cells(int from, int to) {
        return cells(from, to, EmptyRows.kept());
    }

    private CellReader cells(int from, int to, EmptyRows emptyRows) {
        int chunkBytes = (int) IntStream.range(from, to)
                        .mapToLong(this::chunkBytes)
                        .max()
                        .orElse(0)
                + 1;
        Chunks chunks =
                new Chunks(text, boundaries[from], boundaries[to], chunkBytes, new RowBoundaries(header.dialect()));
        CsvLayout layout = new CsvLayout(header.dialect(), columns().names(), "", false, TextOptions.CsvMode.FAILFAST);
        return new CellReader(chunks, layout, columns().names(), Batch.DEFAULT_ROWS, emptyRows);
    }

    byte separator() {
        return header.dialect().separatorBytes()[0];
    }

    private long[] findBoundaries(int chunkBytes) {
        LongStream.Builder found = LongStream.builder().add(header.end());
        try (Chunks chunks =
                new Chunks(text, header.end(), text.sizeBytes(), chunkBytes, new RowBoundaries(header.dialect()))) {
            while (chunks.next()) {
                found.add(chunks.position() + chunks.length());
            }
        }
        return found.build().toArray();
    }
}
