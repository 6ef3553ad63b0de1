package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.options;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.Hive;
import io.tarn.testing.Warehouses;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paimon and Tarn share format and object tables. */
final class PlainTablesAgreementTest {
    private static final LocalDate LEAP = LocalDate.of(2024, 2, 29);
    private static final RowType COLUMNS = RowType.of(
            Field.of("id", DataTypes.INT),
            Field.of("v", DataTypes.STRING),
            Field.of("n", DataTypes.decimal(9, 2)),
            Field.of("t", DataTypes.timestamp(6)),
            Field.of("day", DataTypes.DATE),
            Field.of("p", DataTypes.STRING));
    private static final TableDefinition OBJECTS = TableDefinition.of().withOption("type", "object-table");

    @TempDir
    Path directory;

    private TestServer server;
    private PaimonEngine paimon;
    private Catalog ours;

    private void open(String metastore) throws Exception {
        Map<String, String> files = Warehouses.files(Location.of(directory.resolve("files/warehouse")));
        server = metastore.equals("rest") ? TestServer.start(directory) : null;
        Map<String, String> options = switch (metastore) {
            case "rest" -> server.clientOptions();
            case "hive" ->
                Warehouses.with(Hive.newCatalog(Location.of(directory)), Map.of("warehouse", "file:" + directory));
            case "jdbc" -> Warehouses.jdbc(files, directory);
            default -> files;
        };
        paimon = new PaimonEngine(directory, options);
        ours = Tarn.catalog(options);
        ours.createDatabase("d");
    }

    @AfterEach
    void close() throws Exception {
        paimon.catalog().close();
        ours.close();
        if (server != null) {
            server.close();
        }
    }

    private static TableDefinition definition(String pairs) {
        TableDefinition base =
                TableDefinition.of(pairs.contains("=text") ? COLUMNS.select(List.of("v", "day", "p")) : COLUMNS);
        return base.partitionedBy("day", "p").withOptions(options("type=format-table " + pairs));
    }

    private static List<Object> rowOf(TableDefinition definition, int id, LocalDate day, String partition) {
        List<Object> row =
                row(id, "é, \"" + id + "\"", new BigDecimal("-1.50"), LEAP.atTime(1, 2, 3, 4_000_000), day, partition);
        return definition.columns().names().stream()
                .map(name -> row.get(COLUMNS.indexOf(name)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rest", "hive"})
    void eachReadsAndWritesTheOthersFormatTables(String metastore) throws Exception {
        open(metastore);
        List<String> variants = new ArrayList<>(List.of(
                "file.format=parquet",
                "file.format=orc",
                "file.format=csv",
                "file.format=json",
                "file.format=text",
                "file.format=csv csv.field-delimiter=; csv.include-header=true file.compression=gzip",
                "file.format=parquet format-table.partition-path-only-value=true"));
        if (metastore.equals("rest")) {
            variants.add("file.format=csv metastore.partitioned-table=true");
        }
        for (int i = 0; i < variants.size(); i++) {
            TableDefinition definition = definition(variants.get(i));
            paimon.create(new TableName("d", "theirs" + i), definition);
            ours.createTable(new TableName("d", "ours" + i), definition);
            takeTurns(new TableName("d", "theirs" + i), definition);
            takeTurns(new TableName("d", "ours" + i), definition);
            if (metastore.equals("hive")) {
                assertSameRegistration(i);
            }
        }
    }

    private void takeTurns(TableName name, TableDefinition definition) throws Exception {
        List<List<Object>> rows = List.of(
                rowOf(definition, 1, LEAP, "a/b c"),
                rowOf(definition, 2, null, null),
                rowOf(definition, 3, LEAP, "a/b c"),
                rowOf(definition, 4, null, "x"),
                rowOf(definition, 5, LEAP, "a/b c"));
        Table table = ours.table(name);
        var theirs = paimon.anyTable(name);
        paimon.commit(theirs.newBatchWriteBuilder(), write -> {
            for (List<Object> row : rows.subList(0, 2)) {
                write.write(PaimonValues.toRow(theirs.rowType(), row));
            }
        });
        insert(table, rows.get(2), rows.get(3));
        assertBothRead(name, rows.subList(0, 4));
        assertThat(read(table, Predicate.equal("day", LEAP))).containsExactlyInAnyOrder(rows.get(0), rows.get(2));

        table.newCommit()
                .add(prepare(table, batch(table, rows.get(4))))
                .overwriteWrittenPartitions()
                .commit();
        assertBothRead(name, List.of(rows.get(1), rows.get(3), rows.get(4)));
        assertThat(paimon.read(name, Predicate.equal("day", LEAP))).containsExactly(rows.get(4));
    }

    private void assertBothRead(TableName name, List<List<Object>> rows) throws Exception {
        assertThat(read(ours.table(name))).as("Tarn, %s", name).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(paimon.read(name)).as("Paimon, %s", name).containsExactlyInAnyOrderElementsOf(rows);
    }

    private static void assertSameRegistration(int number) throws Exception {
        assertThat(Hive.client().get_table("d", "ours" + number))
                .usingRecursiveComparison()
                .ignoringFields(
                        "tableName", "createTime", "lastAccessTime", "sd.location", "parameters.transient_lastDdlTime")
                .ignoringFields("sd.serdeInfo.name")
                .isEqualTo(Hive.client().get_table("d", "theirs" + number));
    }

    @ParameterizedTest
    @ValueSource(strings = {"filesystem", "jdbc", "hive", "rest"})
    void paimonDropsNoDatabaseThatHoldsOne(String metastore) throws Exception {
        open(metastore);
        TableName name = new TableName("d", "t");
        for (TableDefinition definition : List.of(definition("file.format=csv"), OBJECTS)) {
            Table table = ours.createTable(name, definition);
            Path file = Files.writeString(
                    Files.createDirectories(Path.of(table.location().path(), "day=2024-02-29/p=a"))
                            .resolve("f"),
                    "1,a,,\n");
            assertThatThrownBy(() -> paimon.catalog().dropDatabase("d", false, false))
                    .isInstanceOf(org.apache.paimon.catalog.Catalog.DatabaseNotEmptyException.class);
            boolean usesRows =
                    !definition.equals(OBJECTS) && Set.of("hive", "rest").contains(metastore);
            assertThat(paimon.anyTable(name))
                    .isInstanceOf(
                            usesRows
                                    ? org.apache.paimon.table.FormatTable.class
                                    : org.apache.paimon.table.object.ObjectTable.class);
            assertThat(paimon.read(name)).anyMatch(row -> row.get(1).equals(usesRows ? "a" : "f"));
            assertThat(file).exists();
            assertThat(read(ours.table(name))).hasSize(1);
            ours.dropTable(name);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc", "hive", "rest"})
    void tarnListsPaimonsObjectTables(String metastore) throws Exception {
        open(metastore);
        Path outside = Files.createDirectories(directory.resolve("external/x"));
        for (TableDefinition definition : List.of(OBJECTS, OBJECTS.withOption("path", "file:" + outside))) {
            TableName name = new TableName("d", "t" + definition.options().size());
            paimon.create(name, definition);
            Files.writeString(Path.of(ours.table(name).location().path(), ".a"), "abc");
            List<List<Object>> rows = paimon.read(name).stream()
                    .filter(row -> !row.get(0).toString().startsWith("schema/"))
                    .toList();
            assertThat(read(ours.table(name))).hasSize(1).isEqualTo(rows);
            ours.renameTable(name, new TableName("d", "renamed"));
            assertThat(read(ours.table("d.renamed"))).isEqualTo(rows);
            ours.dropTable(new TableName("d", "renamed"));
        }
        assertThat(outside.resolve(".a")).exists();
    }
}
