package io.tarn.internal.parquet.write;

import io.tarn.data.Batch;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/** A file that the writer made. */
record Written(Path file, FileSummary summary) {
    /** A batch of one column, named c. */
    static Batch column(DataType type, Vector values) {
        return new Batch(RowType.of(Field.of("c", type)), values.size(), List.of(values));
    }

    static Batch column(DataType type, List<?> values) {
        return column(type, Values.vector(type, values));
    }

    List<List<Object>> read(RowType type) {
        return Rows.readAll(
                ParquetFormat.INSTANCE.read(new LocalStorage().open(Location.of(file)), ReadRequest.of(type)));
    }

    /** A leaf's chunk in the first row group. */
    ColumnChunkMetaData chunk(int leaf) throws IOException {
        return ParquetJava.rowGroups(file).get(0).getColumns().get(leaf);
    }

    /** The encoding of each data page of {@link #chunk}. */
    List<String> encodings(int leaf) throws IOException {
        ColumnChunkMetaData chunk = chunk(leaf);
        InputStream pages = new ByteArrayInputStream(
                Files.readAllBytes(file), (int) chunk.getStartingPos(), (int) chunk.getTotalSize());
        List<String> encodings = new ArrayList<>();
        while (pages.available() > 0) {
            PageHeader header = Util.readPageHeader(pages);
            pages.skipNBytes(header.getCompressed_page_size());
            if (header.isSetData_page_header()) {
                encodings.add(header.getData_page_header().getEncoding().name());
            }
        }
        return encodings;
    }

    static ParquetWriter open(Path file, WriteRequest request) {
        return new ParquetWriter(new LocalStorage().create(Location.of(file)), request);
    }

    static Written of(Path file, WriteRequest request, Consumer<FileWriter> writes) {
        try (FileWriter writer = open(file, request)) {
            writes.accept(writer);
            return new Written(file, writer.finish());
        }
    }

    static Written of(Path file, Batch batch, Map<String, String> options) {
        return of(file, WriteRequest.of(batch.type(), options), writer -> writer.write(batch));
    }

    /** Writes the batch in calls of random sizes, plain and by position. */
    static Written inPieces(Path file, Batch batch, Map<String, String> options, long seed) {
        Random random = new Random(seed);
        int[] positions = IntStream.range(0, batch.rowCount()).toArray();
        return of(file, WriteRequest.of(batch.type(), options), writer -> {
            for (int row = 0; row < batch.rowCount(); ) {
                int count = Math.min(batch.rowCount() - row, random.nextInt(random.nextBoolean() ? 40 : 6000));
                if (random.nextBoolean()) {
                    writer.write(batch, positions, row, count);
                } else {
                    writer.write(batch.take(positions, row, count, null));
                }
                row += count;
            }
        });
    }
}
