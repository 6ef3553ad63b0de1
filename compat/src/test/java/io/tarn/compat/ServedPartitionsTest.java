package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.tarn.compat.Engine.Change;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.partition.Partition;
import org.apache.paimon.partition.PartitionStatistics;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FormatTable;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.junit.jupiter.api.Test;

/** The partitions of Paimon tables and of format tables, through Paimon's catalog API. */
final class ServedPartitionsTest extends Served {
    private void create(String options) throws Exception {
        paimon.create(
                name,
                TableDefinition.of(Field.of("k", DataTypes.INT), Field.of("p", DataTypes.STRING))
                        .withOption("partition", "p")
                        .withOptions(TableFixtures.options(options)));
    }

    private void createManaged() throws Exception {
        create("type=format-table file.format=csv metastore.partitioned-table=true");
    }

    private static List<Map<String, String>> specs(String... values) {
        return Stream.of(values).map(value -> Map.of("p", value)).toList();
    }

    private Map<String, Long> counts() throws Exception {
        return catalog.listPartitions(id).stream()
                .collect(Collectors.toMap(partition -> partition.spec().get("p"), Partition::recordCount));
    }

    private void put(boolean overwrites, List<List<Object>> rows) throws Exception {
        Table table = catalog.getTable(id);
        BatchWriteBuilder builder = overwrites
                ? table.newBatchWriteBuilder()
                        .withOverwrite(Map.of("p", (String) rows.get(0).get(1)))
                : table.newBatchWriteBuilder();
        try (BatchTableWrite write = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            for (List<Object> row : rows) {
                write.write(PaimonValues.toRow(table.rowType(), row));
            }
            commit.commit(write.prepareCommit());
        }
    }

    private List<List<Object>> rows() throws Exception {
        return paimon.read(catalog.getTable(id));
    }

    private void assertListings() throws Exception {
        assertThat(paged((size, token) -> catalog.listPartitionsPaged(id, size, token, "p=a%")))
                .map(Partition::spec)
                .isEqualTo(specs("a3", "a2", "a/1"));
        assertThat(catalog.listPartitionsByNames(id, specs("a/1", "none")))
                .map(Partition::spec)
                .isEqualTo(specs("a/1"));
        assertThat(catalog.listPartitionsByNames(id, specs())).isEmpty();
        var isB = new PredicateBuilder(catalog.getTable(id).rowType().project("p"))
                .equal(0, BinaryString.fromString("b"));
        assertThat(catalog.listPartitionsByFilterPaged(id, isB, 10, null, null).getElements())
                .map(Partition::spec)
                .containsAll(specs("b"));
        catalog.markDonePartitions(id, specs("b"));
        assertThat(catalog.listPartitions(id))
                .filteredOn(Partition::done)
                .map(Partition::spec)
                .isEqualTo(specs("b"));
        refused(Catalog.TableNotExistException.class, () -> catalog.listPartitions(missing));
        refused(Catalog.TableNotExistException.class, () -> catalog.markDonePartitions(missing, specs("b")));
    }

    @Test
    void ofAPaimonTable() throws Exception {
        create("file.format=avro");
        assertThat(counts()).isEmpty();
        write(row(1, "a/1"), row(2, "a2"), row(3, "a3"), row(4, "b"), row(5, "b"), row(6, null));
        assertListings();
        catalog.dropPartitions(id, specs("a2", "a3"));
        assertThat(counts()).isEqualTo(Map.of("a/1", 1L, "b", 2L, "__DEFAULT_PARTITION__", 1L));
        catalog.createBranch(id, "b", null);
        paimon.write(name.onBranch("b"), Change.inserts(List.of(row(7, "b"))));
        assertThat(catalog.listPartitions(id("t$branch_b")))
                .map(Partition::recordCount, Partition::done)
                .containsExactly(tuple(1L, false));
    }

    @Test
    void ofAFormatTableThatKeepsThemAsDirectories() throws Exception {
        create("type=format-table file.format=csv");
        put(false, List.of(row(1, "a"), row(2, "b")));
        paimon.alter(
                name,
                SchemaChange.addColumn("n", org.apache.paimon.types.DataTypes.INT()),
                SchemaChange.dropColumn("n"),
                SchemaChange.updateComment("about"));
        assertThat(catalog.getTable(id).comment()).contains("about");
        assertThat(rows()).containsExactlyInAnyOrder(row(1, "a"), row(2, "b"));
        assertThat(counts()).containsOnlyKeys("a", "b");
    }

    @Test
    void writersRegisterManagedPartitionsAndScansSeeNoOthers() throws Exception {
        createManaged();
        put(false, List.of(row(1, "a/1"), row(2, "a2"), row(3, "a3"), row(4, "b")));
        put(false, List.of(row(5, "b"), row(6, "a2")));
        put(true, List.of(row(7, "a2")));
        assertThat(counts()).isEqualTo(Map.of("a/1", 1L, "a2", 1L, "a3", 1L, "b", 2L));
        assertListings();
        catalog.dropPartitions(id, specs("a3", "b", "none"));
        assertThat(rows()).containsExactlyInAnyOrder(row(1, "a/1"), row(7, "a2"));
        catalog.createPartitions(id, specs("a3"));
        assertThat(rows()).contains(row(3, "a3"));
    }

    @Test
    void statisticsAddOrReplaceAndUnknownOnesChangeNothing() throws Exception {
        createManaged();
        Map<String, String> spec = Map.of("p", "a");
        catalog.createPartitions(
                id, specs("a"), true, List.of(new PartitionStatistics(spec, 1, 10, 1, 500, -1)), false, null);
        catalog.createPartitions(
                id, specs("b", "a"), true, List.of(new PartitionStatistics(spec, 2, -1, 1, 400, -1)), false, null);
        catalog.createPartitions(
                id, specs("a"), true, List.of(new PartitionStatistics(spec, -1, -1, 7, -1, -1)), true, null);
        assertThatThrownBy(() -> catalog.createPartitions(id, specs("c", "a"), false, null, false, null))
                .hasMessageContaining("p=a");
        assertThat(catalog.listPartitions(id))
                .map(
                        Partition::recordCount,
                        Partition::fileSizeInBytes,
                        Partition::fileCount,
                        Partition::lastFileCreationTime)
                .containsExactly(tuple(-1L, -1L, -1L, -1L), tuple(3L, 10L, 7L, 500L));
    }

    @Test
    void aCustomLocationIsReadUntilItIsOverwritten() throws Exception {
        createManaged();
        Path elsewhere = Files.createDirectories(directory.resolve("external").resolve(database));
        Path file = Files.writeString(elsewhere.resolve("data.csv"), "8\n");
        catalog.createPartitions(id, specs("a"), true, null, false, List.of(Map.of("path", "file://" + elsewhere)));
        assertThat(rows()).containsExactly(row(8, "a"));
        Map<String, String> refusals = Map.of(
                elsewhere + "/below",
                "overlaps",
                directory + "/far",
                "does not allow",
                java.net
                                .URI
                                .create(((FormatTable) catalog.getTable(id)).location())
                                .getPath() + "/p=a",
                "own directory");
        refusals.forEach((path, reason) -> assertThatThrownBy(() -> catalog.createPartitions(
                        id, specs("b"), true, null, false, List.of(Map.of("path", "file://" + path))))
                .hasStackTraceContaining(reason));
        put(true, List.of(row(9, "a")));
        assertThat(rows()).containsExactly(row(9, "a"));
        assertThat(catalog.listPartitions(id).get(0).options()).doesNotContainKey("path");
        assertThat(file).exists();
    }
}
