package io.tarn.internal.s3;

import io.tarn.testing.FaultSweep;
import io.tarn.testing.FormatTableFaults;
import io.tarn.testing.KilledWriter;
import io.tarn.testing.Minio;
import io.tarn.testing.RacingWriters;
import io.tarn.testing.Warehouses;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Racing, failing and dying writers on MinIO. {@code scripts/soak} makes these runs long. */
final class S3WritersTest {
    private final Map<String, String> options = Warehouses.files(Minio.newBucket());

    @Test
    void racingWritersLoseNothing() throws IOException {
        RacingWriters.run(options, 8);
    }

    @Test
    void aKilledWriterLeavesNoHalf() throws IOException, InterruptedException {
        KilledWriter.run(options, 1);
    }

    @Test
    void aRenameThatFailsIsWhollyBeforeOrAfter() {
        try (FaultSweep sweep = new FaultSweep(options)) {
            sweep.run(FaultSweep.Step.RENAME, 1);
        }
    }

    @Test
    void aFailedOverwriteOfAFormatTableLosesNoRow() {
        try (FaultSweep sweep = new FaultSweep(options)) {
            new FormatTableFaults(sweep).run(FormatTableFaults.Write.OVERWRITE, 2);
        }
    }
}
