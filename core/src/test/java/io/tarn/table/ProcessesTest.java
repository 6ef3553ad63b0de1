package io.tarn.table;

import io.tarn.storage.Location;
import io.tarn.testing.KilledWriter;
import io.tarn.testing.LargerThanHeap;
import io.tarn.testing.RacingWriters;
import io.tarn.testing.Warehouses;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes on a local disk. {@code scripts/soak} makes these runs long. */
final class ProcessesTest {
    @TempDir
    Path directory;

    @Test
    void racingWritersLoseNothing() throws IOException {
        RacingWriters.run(Warehouses.files(Location.of(directory)), 20);
    }

    @Test
    void aTableLargerThanTheHeapIsSortedMergedAndCompacted() throws IOException {
        LargerThanHeap.run(Warehouses.files(Location.of(directory)));
    }

    @Test
    void aKilledWriterLeavesNoHalf() throws IOException, InterruptedException {
        KilledWriter.run(Warehouses.files(Location.of(directory)), 3);
    }
}
