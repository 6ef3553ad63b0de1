package io.tarn.testing;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.catalog.Catalog;
import io.tarn.operation.Check;
import io.tarn.operation.History;
import io.tarn.operation.ProgressListener;
import io.tarn.operation.Upkeep;
import io.tarn.schema.TableName;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Takes a table through everything that touches storage in a way of its own. */
final class TableLife {
    private TableLife() {}

    static void run(Catalog catalog, Storage storage) {
        TableName name = TableName.parse("shop.t");
        catalog.createDatabase("shop");
        catalog.createTable(
                name,
                TableFixtures.keyValue("bucket", "1").withPrimaryKey("k", "v").partitionedBy("v"));
        Table table = catalog.table(name);
        insert(table, row(1, "a/b"), row(2, "é +"));
        insert(table, row(1, "a/b"), row(3, "é +"));
        List<List<Object>> rows = List.of(row(1, "a/b"), row(2, "é +"), row(3, "é +"));
        assertThat(read(table)).containsExactlyInAnyOrderElementsOf(rows);

        branch(catalog, table, storage);
        table.planCompaction().run();
        cleanUp(table, storage);
        assertThat(Check.run(table, ProgressListener.NONE).faults()).isEmpty();
        assertThat(read(table)).containsExactlyInAnyOrderElementsOf(rows);

        catalog.dropTable(name);
        assertThat(storage.exists(table.location())).isFalse();
        assertThat(catalog.listDatabases()).contains("shop");
    }

    private static void branch(Catalog catalog, Table table, Storage storage) {
        History history = History.of(table);
        history.createTag("v1");
        history.createBranch("b", "v1");
        assertThatThrownBy(() -> history.createBranch("b", null)).hasMessageContaining("already has a branch");
        assertThat(read(catalog.table(TableName.parse("shop.t$branch_b")))).hasSize(3);
        assertThat(read(catalog.table(TableName.parse("shop.t$branches"))).toString())
                .startsWith("[[b, 2");
        history.deleteBranch("b");
        history.deleteTag("v1");
        assertThat(history.branches()).doesNotContain("b");
        // Expiry takes a short cut on a table that never had a branch.
        assertThat(storage.exists(table.location().child("branch"))).isTrue();
    }

    private static void cleanUp(Table table, Storage storage) {
        Upkeep upkeep = Upkeep.of(
                table.withOptions(Map.of("snapshot.num-retained.min", "1", "snapshot.num-retained.max", "1")));
        assertThat(upkeep.expireSnapshots().files()).isNotEmpty().noneMatch(storage::fileExists);
        Location orphan = table.location().child("v=x/bucket-0/data-" + UUID.randomUUID() + "-0.parquet");
        storage.replace(orphan, new byte[1]);
        assertThat(upkeep.removeOrphanFiles()).isEmpty();
        assertThat(upkeep.removeOrphanFiles(Instant.now().plusSeconds(60), Upkeep.Writers.STOPPED))
                .extracting(FileStatus::location)
                .containsExactly(orphan);
    }
}
