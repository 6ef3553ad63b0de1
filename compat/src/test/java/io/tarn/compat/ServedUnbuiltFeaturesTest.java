package io.tarn.compat;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.compat.Engine.Change;
import io.tarn.error.ErrorCode;
import io.tarn.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.variant.GenericVariant;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Instant;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Tarn cannot read or write still works for Paimon's clients where the server only keeps metadata. */
final class ServedUnbuiltFeaturesTest extends Served {
    private interface Write {
        void row(TableName branch, int key) throws Exception;
    }

    /** Leaves the keys 1 and 3. */
    private void tagBranchAndRollBack(Write write) throws Exception {
        write.row(name, 1);
        catalog.createTag(id, "first", null, null, false);
        write.row(name, 2);
        catalog.createBranch(id, "b", "first");
        write.row(name.onBranch("b"), 3);
        write.row(name.onBranch("b"), 4);
        catalog.fastForward(id, "b");
        catalog.dropBranch(id, "b");
        catalog.rollbackTo(id, Instant.snapshot(2L), null);
        catalog.deleteTag(id, "first");
        catalog.resetConsumer(id, "c", 1L);
        assertThat(catalog.loadSnapshot(id).orElseThrow().fileCount()).isEqualTo(2);
        assertThat(catalog.listPartitions(id)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowTracking(boolean evolves) throws Exception {
        catalog.createTable(
                id,
                Schema.newBuilder()
                        .column("k", DataTypes.INT())
                        .option("row-tracking.enabled", "true")
                        .option("data-evolution.enabled", String.valueOf(evolves))
                        .build(),
                false);
        tagBranchAndRollBack((branch, key) -> paimon.write(branch, Change.inserts(List.of(row(key)))));
        paimon.alter(
                name,
                SchemaChange.addColumn("n", DataTypes.INT()),
                SchemaChange.setOption("snapshot.time-retained", "2 h"));
        write(row(5, 5));
        assertThat(paimon.read(catalog.getTable(id("t$row_tracking"))))
                .map(row -> row.subList(0, 3))
                .containsExactlyInAnyOrder(row(1, null, 0L), row(3, null, 1L), row(5, 5, 2L));
        assertThatThrownBy(() -> paimon.alter(name, SchemaChange.dropColumn("n")))
                .hasMessageContaining("does not support");
        assertThatThrownBy(() -> paimon.alter(name, SchemaChange.removeOption("row-tracking.enabled")))
                .hasMessageContaining("row-tracking.enabled");
        assertThatThrownBy(
                        () -> paimon.create(new TableName(database, "keyed"), keyValue("row-tracking.enabled", "true")))
                .hasMessageContaining("no primary key");
    }

    @Test
    void variant() throws Exception {
        catalog.createTable(
                id,
                Schema.newBuilder()
                        .column("k", DataTypes.INT())
                        .column("doc", DataTypes.VARIANT())
                        .build(),
                false);
        tagBranchAndRollBack((branch, key) -> paimon.commit(
                paimon.table(branch).newBatchWriteBuilder(),
                write -> write.write(GenericRow.of(key, GenericVariant.fromJson("{\"a\":" + key + "}")))));
        // The last is a real type with the very length that stands in for the first unknown one.
        paimon.alter(
                name,
                SchemaChange.renameColumn("doc", "body"),
                SchemaChange.addColumn(
                        "more", DataTypes.ARRAY(DataTypes.VARIANT().notNull())),
                SchemaChange.addColumn("raw", DataTypes.VARBINARY(Integer.MAX_VALUE - 10_001)));
        FileStoreTable table = paimon.table(name);
        assertThat(table.rowType().asSQLString())
                .isEqualTo("ROW<`k` INT, `body` VARIANT, `more` ARRAY<VARIANT NOT NULL>, `raw` VARBINARY(2147473646)>");
        assertThat(table.schemaManager().latest().orElseThrow().logicalRowType())
                .isEqualTo(table.rowType());
        ReadBuilder scan = table.newReadBuilder();
        List<String> documents = new ArrayList<>();
        scan.newRead()
                .createReader(scan.newScan().plan())
                .forEachRemaining(row -> documents.add(row.getVariant(1).toJson()));
        assertThat(documents).containsExactlyInAnyOrder("{\"a\":1}", "{\"a\":3}");

        assertFails(ErrorCode.UNSUPPORTED, () -> tarn.read(name), "VARIANT");
        assertThatThrownBy(() -> paimon.alter(name, SchemaChange.updateColumnType("body", DataTypes.BYTES())))
                .hasMessageContaining("VARIANT");
        assertThatThrownBy(() -> paimon.alter(name, SchemaChange.updateColumnType("k", DataTypes.VARIANT())))
                .hasMessageContaining("VARIANT");
        assertThatThrownBy(() -> catalog.createTable(
                        id("keyed"),
                        Schema.newBuilder()
                                .column("doc", DataTypes.VARIANT())
                                .primaryKey("doc")
                                .build(),
                        false))
                .hasMessageContaining("VARIANT");
        assertThatThrownBy(() -> catalog.createTable(
                        id("blobs"),
                        Schema.newBuilder().column("b", DataTypes.BLOB()).build(),
                        false))
                .hasMessageContaining("BLOB");
    }

    @Test
    void aBranchThatReadersFallBackToStays() throws Exception {
        catalog.createTable(
                id,
                Schema.newBuilder()
                        .column("k", DataTypes.INT())
                        .option("scan.fallback-branch", "b")
                        .build(),
                false);
        catalog.createBranch(id, "b", null);
        assertThatThrownBy(() -> catalog.dropBranch(id, "b")).hasMessageContaining("scan.fallback-branch");
    }
}
