package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.operation.Status;
import io.tarn.schema.TableDefinition;
import io.tarn.snapshot.CommitKind;
import io.tarn.snapshot.Snapshot;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.sink.StreamTableCommit;
import org.apache.paimon.table.sink.StreamTableWrite;
import org.apache.paimon.table.sink.StreamWriteBuilder;
import org.apache.paimon.table.source.DataSplit;
import org.junit.jupiter.api.Test;

/** The server's maintenance beside Paimon's own writers, which stay open as a streaming job's do. */
final class ServedMaintenanceTest extends Served {
    private static final TableDefinition TABLE = TableFixtures.keyValue("bucket", "1");

    private final class Job implements AutoCloseable {
        private final StreamTableWrite write;
        private final StreamTableCommit commit;
        private int checkpoint;

        Job(Map<String, String> options) throws Exception {
            StreamWriteBuilder builder =
                    paimon.table(name).copy(options).newStreamWriteBuilder().withCommitUser("tarn");
            write = builder.newWrite();
            commit = builder.newCommit();
        }

        void commit(int times) throws Exception {
            for (int i = 0; i < times; i++) {
                checkpoint++;
                write.write(GenericRow.of(0, BinaryString.fromString("v" + checkpoint)));
                write.write(GenericRow.of(checkpoint, BinaryString.fromString("v")));
                commit.commit(checkpoint, write.prepareCommit(true, checkpoint));
            }
        }

        @Override
        public void close() throws Exception {
            write.close();
            commit.close();
        }
    }

    private int filesAfterMaintenance() {
        server.server().maintain();
        return Status.of(tarn.catalog().table(name)).fileCount();
    }

    private void writeWithoutCompacting(int commits) {
        for (int i = 0; i < commits; i++) {
            TableFixtures.insert(
                    tarn.catalog().table(name).withOptions(Map.of("write-only", "true")), row(-1, "Tarn's"));
        }
    }

    private String history() {
        return server.admin()
                .get("/v1/main/databases/" + database + "/tables/t/maintenance")
                .text();
    }

    @Test
    void leavesCompactionToAWriterThatWouldFailOtherwise() throws Exception {
        paimon.create(name, TABLE);
        try (Job job = new Job(Map.of())) {
            job.commit(2);
            writeWithoutCompacting(3);
            assertThat(filesAfterMaintenance()).isEqualTo(5);
            assertThat(history()).contains("SKIPPED", "'write-only'");
            for (int round = 0; round < 4; round++) {
                job.commit(3);
                server.server().maintain();
            }
            assertThat(paimon.read(name)).hasSize(16).contains(row(0, "v14"));

            tarn.compact(name);
            assertThatThrownBy(() -> job.commit(10)).hasStackTraceContaining("conflict");
        }
    }

    @Test
    void compactsForAWriteOnlyWriter() throws Exception {
        paimon.create(
                name,
                TABLE.withOptions(TableFixtures.options(
                        "write-only=true snapshot.num-retained.min=2 snapshot.num-retained.max=2")));
        try (Job job = new Job(Map.of())) {
            for (int round = 0; round < 3; round++) {
                job.commit(4);
                assertThat(filesAfterMaintenance()).isOne();
            }
            job.commit(1);
        }
        assertThat(paimon.read(name)).hasSize(14).contains(row(0, "v13")).isEqualTo(tarn.read(name));
        assertThat(Warehouses.faultsOf(tarn.catalog().table(name))).isEmpty();
    }

    @Test
    void leavesAWriteOnlyTableToPaimonsCompactionJob() throws Exception {
        paimon.create(name, TABLE.withOption("write-only", "true"));
        try (Job job = new Job(Map.of())) {
            job.commit(2);
            paimon.compact(paimon.table(name).copy(Map.of("write-only", "false")));
            job.commit(2);
        }
        assertThat(filesAfterMaintenance()).isEqualTo(3);
        assertThat(history()).contains("A job of Paimon's");
    }

    @Test
    void letsPaimonsChangeOfRowsUndoACompactionUntilAnotherCommitFollows() throws Exception {
        paimon.create(name, TableDefinition.of(TABLE.columns()).withOption("write-only", "true"));
        write(row(1, "a"));
        write(row(2, "b"));
        write(row(3, "c"));

        CommitMessage inTime = removalOfFirstFile();
        assertThat(filesAfterMaintenance()).isOne();
        commit(inTime);
        assertThat(paimon.read(name)).containsExactlyInAnyOrder(row(2, "b"), row(3, "c"));

        CommitMessage late = removalOfFirstFile();
        assertThat(filesAfterMaintenance()).isOne();
        write(row(4, "d"));
        assertThatThrownBy(() -> commit(late)).hasStackTraceContaining("conflict");
        assertThat(paimon.read(name)).containsExactlyInAnyOrder(row(2, "b"), row(3, "c"), row(4, "d"));
        assertThat(Warehouses.faultsOf(tarn.catalog().table(name))).isEmpty();
    }

    /** What a DELETE commits to an append table. */
    private CommitMessage removalOfFirstFile() throws Exception {
        DataSplit split =
                paimon.table(name).newSnapshotReader().read().dataSplits().get(0);
        return new CommitMessageImpl(
                split.partition(),
                split.bucket(),
                split.totalBuckets(),
                new DataIncrement(List.of(), split.dataFiles().subList(0, 1), List.of()),
                CompactIncrement.emptyIncrement());
    }

    private void commit(CommitMessage message) throws Exception {
        try (BatchTableCommit commit = paimon.table(name).newBatchWriteBuilder().newCommit()) {
            commit.commit(List.of(message));
        }
    }

    @Test
    void letsPaimonTakeItsTurnAfterTarn() throws Exception {
        tarn.create(name, TABLE);
        writeWithoutCompacting(5);
        assertThat(filesAfterMaintenance()).isOne();
        writeWithoutCompacting(3);

        try (Job job = new Job(Map.of())) {
            // The writer now knows the bucket's files, and no snapshot shows that it exists.
            job.write.write(GenericRow.of(0, BinaryString.fromString("first")));
            assertThat(filesAfterMaintenance()).isEqualTo(4);
            job.commit(1);
        }
        Snapshot latest = tarn.catalog().table(name).latestSnapshot().orElseThrow();
        assertThat(latest.commitKind()).isEqualTo(CommitKind.COMPACT);
        assertThat(latest.isByTarn()).isFalse();
    }
}
