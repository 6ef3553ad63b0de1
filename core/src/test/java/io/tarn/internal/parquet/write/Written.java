package io.tarn.internal.parquet.write;

import io.tarn.data.Batch;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A file that the writer made. */
record Written(Path file, FileSummary summary) {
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
