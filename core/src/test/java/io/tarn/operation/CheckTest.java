package io.tarn.operation;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.liveFiles;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.datafile.NewFiles;
import io.tarn.internal.datafile.RollingWriter;
import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.snapshot.CommitKind;
import io.tarn.storage.LocalStorage;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CheckTest {
    @TempDir
    Path warehouse;

    private Table create(String... options) {
        Table table = TableFixtures.catalog(warehouse).createTable(TableFixtures.NAME, keyValue(options));
        insert(
                table,
                IntStream.range(0, 300).mapToObj(k -> row(k, "value " + k)).toArray(List<?>[]::new));
        insert(table, row(1, "new"), row(2, "new"));
        return table;
    }

    private List<String> faults() {
        return Check.run(TableFixtures.catalog(warehouse).table(TableFixtures.NAME), ProgressListener.NONE)
                .faults();
    }

    private static TableStore storeOf(Table table) {
        return ((StoredTable) table).store();
    }

    private static void commit(Table table, List<IndexEntry> index, ManifestEntry... entries) {
        new Committer(storeOf(table))
                .commit(
                        live -> Optional.of(new Delta(CommitKind.COMPACT, List.of(entries), List.of(), index)),
                        () -> {});
    }

    @Test
    void namesAnyFileThatIsMissingOrCutShortInAnyRetainedSnapshot() throws IOException {
        Table table = create("deletion-vectors.enabled", "true", "changelog-producer", "lookup");
        table.planCompaction().run();
        assertThat(faults()).isEmpty();

        for (String name : TableFixtures.filesIn(warehouse)) {
            Path file = warehouse.resolve(name);
            if (name.matches(".*/(LATEST|EARLIEST|schema-0)")) {
                continue;
            }
            byte[] content = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(content, content.length / 2));
            assertThat(faults())
                    .as(name)
                    .anyMatch(fault -> fault.contains(file.getFileName().toString()));
            Files.write(file, content);
        }
        Files.delete(warehouse.resolve("default.db/t/snapshot/snapshot-2"));
        assertThat(faults()).singleElement().asString().contains("snapshot 2 before it is missing");
    }

    @Test
    void findsAFlippedBitInAPage() throws IOException {
        Table table = create("file.compression", "none");
        Path file = LocalStorage.pathOf(storeOf(table).locate(liveFiles(table).get(0)));
        byte[] content = Files.readAllBytes(file);
        content[new String(content, StandardCharsets.ISO_8859_1).indexOf("value 150")] ^= 1;
        Files.write(file, content);

        assertThat(faults()).singleElement().asString().contains(file.toString(), "checksum");
    }

    @Test
    void findsRowsOutOfOrderOrInTheWrongBucket() {
        Table table = create("bucket", "2");
        try (NewFiles files = new NewFiles(storeOf(table));
                RollingWriter writer = files.newWriter(new BucketId(BinaryRow.EMPTY, 0), 2, DataFile.Source.WRITTEN)) {
            RowType records = SystemColumns.recordType(table.schema().columns());
            // The key 1 hashes to bucket 0 of 2, and the key 0 to bucket 1.
            writer.write(Rows.batch(records, List.of(row(9L, 1, "a"), row(9L, 1, "b"))));
            ManifestEntry repeated = writer.finish().get(0);
            writer.write(Rows.batch(records, List.of(row(10L, 0, "a"))));
            commit(table, null, repeated, writer.finish().get(0));
            files.handOver();
        }
        assertThat(faults())
                .hasSize(2)
                .anyMatch(fault -> fault.endsWith("row 2 is out of key order."))
                .anyMatch(fault -> fault.endsWith("row 1 belongs in another bucket."));
    }

    @Test
    void findsOverlappingLevelsAndDoubleAdditions() {
        Table table = create("bucket", "1");
        List<ManifestEntry> files = liveFiles(table);
        commit(
                table,
                null,
                files.stream()
                        .flatMap(entry -> Stream.of(
                                entry.asDeletion(), entry.withFile(entry.file().atLevel(3))))
                        .toArray(ManifestEntry[]::new));
        commit(table, null, liveFiles(table).get(0));

        assertThat(faults())
                .hasSize(2)
                .anyMatch(fault -> fault.startsWith("Snapshot 3 of default.t: files of level 3 overlap"))
                .anyMatch(fault -> fault.startsWith("Snapshot 4") && fault.endsWith("twice."));
    }

    @Test
    void findsLostDeletionVectors() {
        commit(create("bucket", "1", "deletion-vectors.enabled", "true"), List.of());
        assertThat(faults()).singleElement().asString().endsWith("a key is live in two of its files.");
    }

    @Test
    void findsKeysThatTheHashIndexLacks() {
        Table table = create();
        List<IndexEntry> stale = LiveFiles.latest(storeOf(table)).indexFiles();
        table.write(batch(table, row(1000, "late")));
        commit(table, stale);
        assertThat(faults()).singleElement().asString().contains("hash index lacks");
    }
}
