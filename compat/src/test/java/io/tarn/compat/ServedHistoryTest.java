package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.tarn.compat.Engine.Change;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.operation.Upkeep;
import io.tarn.testing.TableFixtures;
import java.util.List;
import java.util.Map;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.consumer.ConsumerInfo;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.Instant;
import org.apache.paimon.table.TableSnapshot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.utils.SnapshotNotExistException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Snapshots, schemas, tags, branches and consumers, through Paimon's catalog API. */
final class ServedHistoryTest extends Served {
    @BeforeEach
    void writeThreeSnapshots() throws Exception {
        paimon.create(name, keyValue("bucket", "1", "write-only", "true"));
        assertThat(catalog.loadSnapshot(id)).isEmpty();
        refused(SnapshotNotExistException.class, () -> catalog.createTag(id, "early", null, null, false));
        for (int i = 1; i <= 3; i++) {
            write(row(i, "v"));
        }
    }

    private void assertTotalsMatchTheFiles() throws Exception {
        var files = TableFixtures.liveFiles(tarn.catalog().table(name));
        TableSnapshot latest = catalog.loadSnapshot(id).orElseThrow();
        assertThat(List.of(latest.recordCount(), latest.fileCount(), latest.fileSizeInBytes()))
                .containsExactly(ManifestEntry.rowCount(files), (long) files.size(), ManifestEntry.sizeBytes(files));
        assertThat(latest.lastFileCreationTime())
                .isCloseTo(latest.snapshot().timeMillis(), org.assertj.core.api.Assertions.within(600_000L));
    }

    @Test
    void pagesOfSnapshotsEndAtTheOldestThatIsKept() throws Exception {
        for (int i = 4; i <= 9; i++) {
            write(row(i, "v"));
        }
        Upkeep.of(tarn.catalog()
                        .table(name)
                        .withOptions(Map.of("snapshot.num-retained.min", "7", "snapshot.num-retained.max", "7")))
                .expireSnapshots();

        assertThat(paged((size, token) -> catalog.listSnapshotsPaged(id, size, token)))
                .map(Snapshot::id)
                .containsExactly(9L, 8L, 7L, 6L, 5L, 4L, 3L);
    }

    @Test
    void snapshots() throws Exception {
        catalog.createTag(id, "second", 2L, null, false);
        assertThat(paged((size, token) -> catalog.listSnapshotsPaged(id, size, token)))
                .map(Snapshot::id)
                .containsExactly(3L, 2L, 1L);
        for (var version :
                Map.of("LATEST", 3L, "EARLIEST", 1L, "2", 2L, "second", 2L).entrySet()) {
            assertThat(catalog.loadSnapshot(id, version.getKey()))
                    .contains(paimon.table(name).snapshot(version.getValue()));
        }
        assertThat(catalog.loadSnapshot(id, "9")).isEmpty();
        assertThat(catalog.loadSnapshot(id, "none")).isEmpty();
        assertThat(paimon.read(catalog.getTable(id("t$snapshots")))).hasSize(3);
        refused(Catalog.TableNotExistException.class, () -> catalog.loadSnapshot(missing));
        refused(Catalog.TableNotExistException.class, () -> catalog.listSnapshotsPaged(missing, 1, null));
        assertTotalsMatchTheFiles();
        paimon.overwrite(name, List.of(row(7, "w")));
        assertTotalsMatchTheFiles();
    }

    @Test
    void rollback() throws Exception {
        catalog.createTag(id, "first", 1L, null, false);
        catalog.createTag(id, "third", 3L, null, false);
        assertThatThrownBy(() -> catalog.rollbackTo(id, Instant.snapshot(1L), 2L))
                .hasMessageContaining("is 3, not 2");
        refused(IllegalArgumentException.class, () -> catalog.rollbackTo(id, Instant.snapshot(9L), null), "9");
        refused(IllegalArgumentException.class, () -> catalog.rollbackTo(id, Instant.tag("none"), null), "none");
        refused(Catalog.TableNotExistException.class, () -> catalog.rollbackTo(missing, Instant.snapshot(1L), null));
        catalog.rollbackTo(id, Instant.snapshot(2L), 3L);
        assertThat(paimon.read(name)).hasSize(2);
        assertThat(catalog.listTagsPaged(id, null, null, null).getElements()).containsExactly("first");
        assertTotalsMatchTheFiles();
        paimon.expireAllButLatest(name);
        catalog.rollbackTo(id, Instant.tag("first"), null);
        write(row(8, "w"));
        assertThat(paimon.read(name)).containsExactlyInAnyOrder(row(1, "v"), row(8, "w"));
        assertTotalsMatchTheFiles();
    }

    @Test
    void schemas() throws Exception {
        paimon.alter(name, SchemaChange.addColumn("a", DataTypes.INT()));
        write(row(4, "v", 1));
        paimon.alter(name, SchemaChange.addColumn("b", DataTypes.INT()));
        assertThat(paged((size, token) -> catalog.listSchemasPaged(id, size, token)))
                .map(TableSchema::id)
                .containsExactly(2L, 1L, 0L);
        for (var version : Map.of("LATEST", 2L, "EARLIEST", 0L, "1", 1L).entrySet()) {
            assertThat(catalog.loadSchema(id, version.getKey()))
                    .contains(paimon.table(name).schemaManager().schema(version.getValue()));
        }
        assertThat(catalog.loadSchema(id, "3")).isEmpty();
        assertThatThrownBy(() -> catalog.rollbackSchema(id, 0)).hasMessageContaining("snapshot 4 uses schema 1");
        assertThatThrownBy(() -> catalog.rollbackSchema(id, 7)).hasMessageContaining("no schema 7");
        catalog.rollbackSchema(id, 1);
        assertThat(catalog.getTable(id).rowType().getFieldNames()).containsExactly("k", "v", "a");
        paimon.alter(name, SchemaChange.addColumn("c", DataTypes.INT()));
        paimon.table(name).rollbackSchema(1);
        assertThat(catalog.getTable(id).rowType().getFieldNames()).containsExactly("k", "v", "a");
        refused(Catalog.TableNotExistException.class, () -> catalog.rollbackSchema(missing, 0));
    }

    @Test
    void tags() throws Exception {
        catalog.createTag(id, "v 1", 1L, "1d", false);
        catalog.createTag(id, "v 2", null, null, false);
        paimon.table(name).createTag("v 3", 2);
        catalog.createTag(id, "w", null, null, false);
        assertThat(paged((size, token) -> catalog.listTagsPaged(id, size, token, "v ")))
                .containsExactly("v 1", "v 2", "v 3");
        var tag = catalog.getTag(id, "v 1");
        assertThat(tag.snapshot()).isEqualTo(paimon.table(name).snapshot(1));
        assertThat(tag.tagTimeRetained()).isEqualTo("PT24H");
        assertThat(tag.tagCreateTime())
                .isCloseTo(tag.snapshot().timeMillis(), org.assertj.core.api.Assertions.within(600_000L));
        refused(Catalog.TagAlreadyExistException.class, () -> catalog.createTag(id, "w", 1L, null, false));
        refused(SnapshotNotExistException.class, () -> catalog.createTag(id, "x", 9L, null, false), "9");
        refused(Catalog.TableNotExistException.class, () -> catalog.createTag(missing, "x", null, null, false));
        catalog.deleteTag(id, "w");
        refused(Catalog.TagNotExistException.class, () -> catalog.getTag(id, "w"));
        refused(Catalog.TagNotExistException.class, () -> catalog.deleteTag(id, "w"));
        assertThat(paimon.read(name)).hasSize(3);
    }

    @Test
    void branches() throws Exception {
        catalog.createTag(id, "second", 2L, null, false);
        catalog.createBranch(id, "b", "second");
        catalog.createBranch(id, "empty", null);
        refused(Catalog.BranchAlreadyExistException.class, () -> catalog.createBranch(id, "b", null));
        refused(Catalog.TagNotExistException.class, () -> catalog.createBranch(id, "c", "none"));
        refused(Catalog.TableNotExistException.class, () -> catalog.createBranch(missing, "c", null));
        refused(Catalog.BranchNotExistException.class, () -> catalog.dropBranch(id, "none"));
        refused(Catalog.BranchNotExistException.class, () -> catalog.fastForward(id, "none"));
        assertThat(paimon.read(name.onBranch("empty"))).isEmpty();
        catalog.dropBranch(id, "empty");
        assertThat(catalog.listBranches(id)).containsExactly("b");

        paimon.alter(name, SchemaChange.addColumn("other", DataTypes.STRING()));
        paimon.alter(name.onBranch("b"), SchemaChange.addColumn("n", DataTypes.INT()));
        paimon.write(name.onBranch("b"), Change.inserts(List.of(row(9, "b", 5))));
        assertThat(catalog.getTable(id).rowType().getFieldNames()).endsWith("other");
        catalog.fastForward(id, "b");
        catalog.dropBranch(id, "b");
        assertThat(paimon.read(name)).containsExactlyInAnyOrder(row(1, "v", null), row(2, "v", null), row(9, "b", 5));
        assertTotalsMatchTheFiles();
    }

    @Test
    void consumers() throws Exception {
        catalog.resetConsumer(id, "a", 1L);
        catalog.resetConsumer(id, "b", 4L);
        catalog.resetConsumer(id, "gone", 2L);
        catalog.resetConsumer(id, "gone", null);
        paimon.table(name)
                .copy(Map.of("consumer-id", "c", "consumer.expiration-time", "1d"))
                .newReadBuilder()
                .newStreamScan()
                .notifyCheckpointComplete(3L);
        assertThat(paged((size, token) -> catalog.listConsumersPaged(id, size, token)))
                .map(ConsumerInfo::getConsumerId, ConsumerInfo::getNextSnapshot)
                .containsExactly(tuple("a", 1L), tuple("b", 4L), tuple("c", 3L));
        assertThatThrownBy(() -> catalog.resetConsumer(id, "a", 9L)).hasMessageContaining("no snapshot 9");
        refused(Catalog.TableNotExistException.class, () -> catalog.resetConsumer(missing, "a", 1L));
    }
}
