package io.tarn.bench.paimon;

import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.Stats;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.data.BinaryArray;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.FileSource;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.utils.SerializationUtils;

/** Turns the manifest entry of an append file into the message that Paimon's writer would have sent for it. */
final class PaimonEntries {
    private PaimonEntries() {}

    static CommitMessage toMessage(ManifestEntry entry) {
        DataFile file = entry.file();
        DataFileMeta meta = DataFileMeta.forAppend(
                file.name(),
                file.sizeBytes(),
                file.rowCount(),
                stats(file.valueStats()),
                file.minSequence(),
                file.maxSequence(),
                file.schemaId(),
                List.of(),
                null,
                FileSource.APPEND,
                null,
                null,
                null,
                null);
        return new CommitMessageImpl(
                row(entry.partition().bytes()),
                entry.bucket(),
                entry.totalBuckets(),
                new DataIncrement(List.of(meta), List.of(), List.of()),
                CompactIncrement.emptyIncrement());
    }

    private static SimpleStats stats(Stats stats) {
        Long[] nullCounts = new Long[stats.min().fieldCount()];
        Arrays.setAll(nullCounts, stats::nullCount);
        return new SimpleStats(
                row(stats.min().bytes()), row(stats.max().bytes()), BinaryArray.fromLongArray(nullCounts));
    }

    private static BinaryRow row(byte[] bytes) {
        return SerializationUtils.deserializeBinaryRow(bytes);
    }
}
