package io.tarn.table;

import io.tarn.storage.Location;
import io.tarn.testing.FaultSweep;
import io.tarn.testing.MemoryObjects;
import io.tarn.testing.Warehouses;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whichever storage call fails, a step is taken wholly or not at all. */
final class StorageFaultTest {
    @TempDir
    Path directory;

    private void sweep(Map<String, String> options, FaultSweep.Step step, int samples) {
        try (FaultSweep sweep = new FaultSweep(options)) {
            sweep.run(step, samples);
        }
    }

    @ParameterizedTest
    @EnumSource(FaultSweep.Step.class)
    void onAnObjectStore(FaultSweep.Step step) {
        sweep(Warehouses.files(MemoryObjects.newBucket()), step, 20);
    }

    @ParameterizedTest
    @EnumSource(FaultSweep.Step.class)
    void onALocalDisk(FaultSweep.Step step) {
        sweep(Warehouses.files(Location.of(directory)), step, 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMMIT", "COMPACT", "EXPIRE", "RENAME", "DROP"})
    void withJdbcOnALocalDisk(FaultSweep.Step step) {
        sweep(Warehouses.jdbc(Warehouses.files(Location.of(directory)), directory), step, 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMMIT", "COMPACT", "EXPIRE", "RENAME", "DROP"})
    void withJdbcOnAnObjectStore(FaultSweep.Step step) {
        sweep(Warehouses.jdbc(Warehouses.files(MemoryObjects.newBucket()), directory), step, 2);
    }

    @ParameterizedTest
    @EnumSource(FaultSweep.Step.class)
    void withJdbcOnAStoreWithoutAtomicCreate(FaultSweep.Step step) {
        sweep(Warehouses.jdbc(Warehouses.files(MemoryObjects.newBucketWithoutAtomicCreate()), directory), step, 2);
    }
}
