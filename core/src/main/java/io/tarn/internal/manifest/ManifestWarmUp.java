package io.tarn.internal.manifest;

import io.tarn.internal.avro.AvroFileReader;
import io.tarn.internal.avro.AvroFileWriter;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.concurrent.Uuids;
import java.nio.ByteBuffer;
import java.util.Map;

/** Decodes a made-up manifest in memory, so that a process which runs long has that code compiled before its first large table. */
public final class ManifestWarmUp {
    private static final int ENTRIES = 1000;
    private static final int ROUNDS = 40;
    private static final int COLUMNS = 12;

    private ManifestWarmUp() {}

    /** Returns the number of entries that were decoded. */
    public static int run() {
        AvroFileWriter file = new AvroFileWriter(EntryCoder.LAYOUT, ManifestOptions.COMPRESSION.get(Map.of()));
        for (int i = 0; i < ENTRIES; i++) {
            EntryCoder.write(entry(i), file.next());
        }
        byte[] content = file.finish();
        int count = 0;
        for (int round = 0; round < ROUNDS; round++) {
            count += new AvroFileReader(content, EntryCoder.LAYOUT)
                    .readAll((round % 2 == 0 ? new EntryCoder(bucket -> true) : EntryCoder.withoutStats())::read)
                    .size();
        }
        return count;
    }

    /** With and without keys, and with numbers of many lengths, since compiled code is thrown away when it meets a new case. */
    private static ManifestEntry entry(int i) {
        BinaryRow row = new BinaryRow(
                ByteBuffer.allocate(20 + i % 3 * 64).putInt(1).putInt(12, i).array());
        BinaryRow key = i % 2 == 0 ? BinaryRow.EMPTY : row;
        Stats stats = new Stats(row, row, new long[COLUMNS]);
        long number = 1L << (i % 48);
        DataFile file = new DataFile(
                "data-" + Uuids.next() + "-0.parquet",
                number,
                number,
                key,
                key,
                i % 2 == 0 ? Stats.EMPTY : stats,
                stats,
                null,
                number,
                number,
                0,
                i % 6,
                number,
                0L,
                DataFile.Source.WRITTEN,
                DataFile.Extras.NONE);
        return new ManifestEntry(ManifestEntry.Kind.ADD, i % 5 < 2 ? BinaryRow.EMPTY : row, i % 4, -1, file);
    }
}
