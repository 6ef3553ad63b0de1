package io.tarn.server;

import static io.tarn.server.MaintainedServer.files;
import static io.tarn.server.MaintainedServer.fill;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.operation.Reorganise;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Clustering;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.table.Table;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work that would fail if its files were compacted. Holds go by the times of files, so each test has a server with a fresh clock. */
final class HeldTablesTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private MaintainedServer served;
    private Table table;

    @BeforeEach
    void start(@TempDir Path directory) {
        served = new MaintainedServer(MaintainedServer.settings(directory, TestServer.MAINTENANCE_ON_DEMAND));
        TableDefinition append =
                TableDefinition.of(TableFixtures.keyValue().columns()).withOption("write-only", "true");
        table = fill(served.catalog.createTable(TableName.parse("t"), append), 3);
    }

    @AfterEach
    void stop() {
        served.close();
    }

    @Test
    void aSortOutlastsAnyNumberOfRoundsWhileRowsArrive() {
        AtomicInteger rounds = new AtomicInteger();
        Reorganise.sort(table, Predicate.and(), Clustering.ORDER, List.of("k")).run(rows -> {
            for (int i = 0; i < 2; i++) {
                TableFixtures.insert(table, row(-rounds.incrementAndGet(), "late"));
                served.maintainAfter(SECOND);
            }
        });

        assertThat(served.outcomes("t")).contains("COMPACT SKIPPED").doesNotContain("COMPACT DONE");
        assertThat(files(table)).isEqualTo(1 + rounds.get());
        served.maintainAfter(SECOND);
        assertThat(files(table)).isOne();
        assertThat(read(table)).hasSize(6 + rounds.get());
    }

    @Test
    void aChangeThatBeginsDuringACompactionWins() {
        AtomicReference<RowChange> begun = new AtomicReference<>();
        served.duringCompaction(() -> begun.set(table.editor().begin(RowChange.Operation.DELETE)));
        served.maintainAfter(SECOND);

        try (RowChange change = begun.get();
                RowChangeWriter writer = change.newWriter()) {
            assertThat(Warehouses.faultsOf(table)).isEmpty();
            change.scan().filter(Predicate.equal("k", 0)).read().drainTo(writer::delete);
            change.add(writer.prepareCommit()).commit();
        }

        served.maintainAfter(SECOND);
        assertThat(files(table)).isOne();
        assertThat(read(table)).containsExactlyInAnyOrder(row(1, "v"), row(2, "v"), row(3, "v"));
    }

    @Test
    void aHoldThatWasHandedOverLastsUntilItsTakerEndsIt() {
        String hold;
        try (RowChange planned = table.editor().begin(RowChange.Operation.DELETE)) {
            hold = planned.handOverHold();
        }
        table.editor().begin(RowChange.Operation.DELETE).close();
        served.maintainAfter(SECOND);
        assertThat(files(table)).isEqualTo(3);

        table.editor().takeOverHold(hold).run();
        served.maintainAfter(SECOND);
        assertThat(files(table)).isOne();
    }

    @Test
    void theHoldOfAProcessThatDiedLapses() {
        table.editor().begin(RowChange.Operation.DELETE);
        served.maintainAfter(SECOND);
        assertThat(files(table)).isEqualTo(3);

        served.maintainAfter(Duration.ofMinutes(4));

        assertThat(files(table)).isOne();
        assertThat(TableFixtures.filesIn(Path.of(table.location().path(), "hold")))
                .isEmpty();
    }
}
