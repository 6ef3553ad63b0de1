package io.tarn.internal.hive;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.operation.History;
import io.tarn.operation.TablePartitions;
import io.tarn.operation.Upkeep;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.Hive;
import io.tarn.testing.MemoryObjects;
import io.tarn.testing.RegistryContract;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;

final class HiveCatalogTest extends RegistryContract {
    private static final TableName OTHER = TableName.parse("other");

    @Override
    protected Map<String, String> newCatalog() {
        return Hive.newCatalog(warehouse());
    }

    @Override
    protected List<String> initialDatabases() {
        return List.of("default");
    }

    private static org.apache.hadoop.hive.metastore.api.Table entry(String table) throws TException {
        return Hive.client().get_table("default", table);
    }

    private static org.apache.hadoop.hive.metastore.api.Table hiveTable(String database, String name) {
        var table = new org.apache.hadoop.hive.metastore.api.Table();
        table.setDbName(database);
        table.setTableName(name);
        table.setOwner("hive");
        table.setTableType("MANAGED_TABLE");
        table.setSd(new StorageDescriptor());
        table.getSd()
                .setCols(List.of(new FieldSchema("a", "map<string,struct<b:decimal(4,1),c:array<char(2)>>>", null)));
        table.getSd().setSerdeInfo(new SerDeInfo());
        return table;
    }

    private static TableDefinition partitioned() {
        return TableDefinition.of(Field.of("k", DataTypes.INT), Field.of("Day", DataTypes.STRING))
                .partitionedBy("Day")
                .withOption("metastore.partitioned-table", "true");
    }

    private static List<String> partitions(String table) throws TException {
        return Hive.client().get_partitions("default", table, (short) -1).stream()
                .map(partition -> partition.getValues().get(0) + ":"
                        + partition.getParameters().get("numRows"))
                .toList();
    }

    @Test
    void namesIgnoreLetterCaseAndHoldOnlyWhatHiveAllows() {
        catalog.createDatabase("Sales");
        insert(catalog.createTable(TableName.parse("SALES.Orders"), keyValue()), row(1, "a"));
        assertThat(catalog.listDatabases()).containsExactly("default", "sales");
        assertThat(catalog.listTables("sales")).containsExactly("orders");
        assertThat(read(catalog.table("sales.ORDERS"))).containsExactly(row(1, "a"));
        assertThat(catalog.repair("")).hasSize(1);
        assertFails(
                ErrorCode.ALREADY_EXISTS,
                () -> catalog.createTable(TableName.parse("sales.orders"), keyValue()),
                "orders");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.createTable(TableName.parse("it's"), keyValue()),
                "underscores");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.renameTable(TableName.parse("sales.orders"), TableName.parse("it's")),
                "underscores");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.createDatabase("a-b"), "underscores");
        assertThat(catalog.databaseExists("@hive#sales")).isFalse();
        catalog.dropDatabaseCascade("sales");
        assertThat(Path.of(warehouse().path(), "Sales.db")).doesNotExist();
    }

    @Test
    void tablesGoInTheirDatabasesLocation() {
        Path elsewhere = directory.resolve("else where%20");
        catalog.createDatabase("sales", Map.of("location", elsewhere.toString(), "owner", "ann", "comment", "why"));
        assertThat(catalog.createTable(TableName.parse("sales.t"), keyValue()).location())
                .isEqualTo(Location.of(elsewhere.resolve("t")));
        catalog.alterDatabase("sales", Map.of("owner", "bob", "comment", "so"), Set.of());
        assertFails(
                ErrorCode.UNSUPPORTED, () -> catalog.alterDatabase("sales", Map.of(), Set.of("comment")), "comment");
        assertThat(catalog.databaseProperties("sales"))
                .isEqualTo(Map.of("location", "file:" + elsewhere, "owner", "bob", "comment", "so"));
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> catalog.alterDatabase("sales", Map.of("location", "/x"), Set.of()),
                "location");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.createDatabase("inner", Map.of("location", elsewhere + "/t/x")),
                "inside the table");
    }

    @Test
    void droppingADatabaseTakesNothingOfHives() throws Exception {
        catalog.createDatabase("sales");
        catalog.createTable(TableName.parse("sales.ours"), keyValue());
        var foreign = hiveTable("sales", "theirs");
        foreign.setParameters(Map.of("transactional", "true", "transactional_properties", "insert_only"));
        Hive.client().create_table(foreign);
        assertFails(
                ErrorCode.ALREADY_EXISTS,
                () -> catalog.createTable(TableName.parse("sales.theirs"), keyValue()),
                "Hive table");
        assertFails(ErrorCode.NOT_FOUND, () -> catalog.dropTable(TableName.parse("sales.theirs")), "no table");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.dropDatabaseCascade("sales"), "table theirs");
        Path data = Files.writeString(Path.of(warehouse().path(), "sales.db", "theirs", "data"), "rows");
        Hive.client().drop_table("sales", "theirs", false);

        var view = hiveTable("sales", "their_view");
        view.setTableType("VIRTUAL_VIEW");
        view.setViewExpandedText("SELECT a FROM theirs");
        Hive.client().create_table(view);
        assertThat(catalog.views()
                        .view(TableName.parse("sales.their_view"))
                        .columns()
                        .typeAt(0))
                .hasToString("MAP<STRING, ROW<`b` DECIMAL(4, 1), `c` ARRAY<CHAR(2)>>>");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.dropDatabaseCascade("sales"), "view their_view");
        assertThat(catalog.listTables("sales")).containsExactly("ours");
        Hive.client().drop_table("sales", "their_view", false);

        catalog.dropTable(TableName.parse("sales.ours"));
        Hive.client().create_table(hiveTable("sales", "later"));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.dropDatabase("sales"), "table later");
        Hive.client().drop_table("sales", "later", false);
        catalog.dropDatabaseCascade("sales");
        assertThat(data).hasContent("rows");
    }

    @Test
    void anExternalTableKeepsItsFilesAndIsAdoptedAgain() throws TException {
        String path = directory.resolve("outside").toString();
        Table first = catalog.createTable(NAME, partitioned().withOption("path", path));
        insert(first, row(1, "a"));
        assertThat(entry("t").getTableType()).isEqualTo("EXTERNAL_TABLE");
        assertFails(
                ErrorCode.ALREADY_EXISTS,
                () -> catalog.createTable(OTHER, partitioned().withOption("path", path)),
                "default.t");
        catalog.renameTable(NAME, OTHER);
        assertThat(catalog.table(OTHER).location().path()).isEqualTo(path);
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> insert(first, row(2, "b")), "renamed");
        catalog.dropTable(OTHER);

        assertFails(ErrorCode.INVALID_ARGUMENT, () -> catalog.createTable(NAME, keyValue("path", path)), "the columns");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> catalog.createTable(NAME, keyValue("path", path + "/in")),
                "inside the table");
        assertThat(read(catalog.createTable(NAME, partitioned().withOption("path", path))))
                .containsExactly(row(1, "a"));
        catalog.dropTable(NAME);
        assertThat(read(catalog.createTable(NAME, TableDefinition.of().withOption("path", path))))
                .containsExactly(row(1, "a"));
        assertThat(partitions("t")).containsExactly("a:1");
    }

    @Test
    void aCatalogCanMakeEveryTableExternal() {
        try (Catalog external = open(Map.of("table.type", "external"))) {
            insert(external.createTable(NAME, keyValue()), row(1, "a"));
            external.dropTable(NAME);
            assertThat(read(external.createTable(NAME, keyValue()))).containsExactly(row(1, "a"));
        }
    }

    @Test
    void aDropDeletesNoDirectoryThatIsNotATable() throws Exception {
        catalog.createTable(NAME, keyValue());
        insert(catalog.createTable(OTHER, keyValue("paimon_location", "/elsewhere")), row(1, "a"));
        var moved = entry("t");
        moved.getSd().setLocation("file:" + warehouse().path());
        Hive.client().alter_table("default", "t", moved);
        catalog.dropTable(NAME);
        assertThat(read(catalog.table(OTHER))).containsExactly(row(1, "a"));
    }

    @Test
    void aTableRenamedInPlaceIsNotTouchedByALaterOneOfItsOldName() throws TException {
        try (Catalog inProperties = open(Map.of("location-in-properties", "true"))) {
            Table first = inProperties.createTable(NAME, partitioned());
            insert(first, row(1, "a"));
            inProperties.renameTable(NAME, OTHER);
            assertThat(entry("other").getParameters()).containsEntry("paimon_location", "file:" + first.location());
            assertThat(entry("other").getTableType()).isEqualTo("MANAGED_TABLE");
            assertThat(catalog.repair("")).containsExactly(OTHER);
        }
        insert(catalog.createTable(NAME, keyValue()), row(2, "b"));
        assertThat(catalog.repair("")).containsExactlyInAnyOrder(OTHER, NAME);
        catalog.dropTable(NAME);
        assertThat(read(catalog.table(OTHER))).containsExactly(row(1, "a"));
        catalog.dropTable(OTHER);
        assertThat(TableFixtures.filesIn(directory)).isEmpty();
    }

    @Test
    void aTableLeavesItsDatabaseOnlyIfNoFilesStayThere() {
        TableName inside = TableName.parse("sales.inside");
        TableName outside = TableName.parse("sales.outside");
        catalog.createDatabase("sales");
        catalog.createTable(
                outside, keyValue("path", directory.resolve("elsewhere").toString()));
        try (Catalog inProperties = open(Map.of("location-in-properties", "true"))) {
            inProperties.createTable(inside, keyValue());
        }

        assertFails(ErrorCode.UNSUPPORTED, () -> catalog.renameTable(inside, NAME), "would stay", "Copy its rows");
        catalog.renameTable(outside, NAME);

        assertThat(catalog.listTables("sales")).containsExactly("inside");
    }

    @Test
    void aWarehouseThatTheMetastoreCannotReachIsNotReplacedByTheLocalDisk() {
        try (Catalog remote = open(Map.of("warehouse", MemoryObjects.newBucket().path()))) {
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> remote.createTable(NAME, keyValue()), "this machine's disk");
            assertFails(ErrorCode.STORAGE, () -> remote.createDatabase("sales"), "location-in-properties");
        }
    }

    @Test
    void theMetastoreFollowsChangesOfColumnsAndOptions() throws TException {
        catalog.createTable(NAME, partitioned().withOption("team", "a"));
        catalog.alterTable(NAME, SchemaChange.addColumn("tags", DataTypes.array(DataTypes.INT)));
        insert(catalog.table(NAME), row(1, "a", null));
        catalog.alterTable(NAME, SchemaChange.dropColumn("k"), new SchemaChange.ResetOption("team"));
        List<FieldSchema> columns = List.of(new FieldSchema("tags", "array<int>", null));
        assertThat(entry("t").getSd().getCols()).isEqualTo(columns);
        assertThat(entry("t").getParameters()).doesNotContainKey("team");
        assertThat(Hive.client()
                        .get_partition("default", "t", List.of("a"))
                        .getSd()
                        .getCols())
                .isEqualTo(columns);
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> catalog.alterTable(NAME, new SchemaChange.ResetOption("metastore.partitioned-table")),
                "partition keys");
    }

    @Test
    void byDefaultHiveSeesATableWithoutPartitions() throws TException {
        Table table = catalog.createTable(
                NAME, TableDefinition.of(partitioned().columns()).partitionedBy("Day"));
        insert(table, row(1, "x"), row(2, "y"));

        assertThat(Hive.client().get_table("default", "t").getPartitionKeys()).isEmpty();
        assertThat(partitions("t")).isEmpty();
        assertThat(table.newScan().filter(Predicate.equal("Day", "y")).plan()).hasSize(1);
    }

    @Test
    void partitionsComeAndGoWithTheirRows() throws TException {
        Table table = catalog.createTable(NAME, partitioned());
        insert(table, row(1, "a/b c"), row(2, null), row(3, "x"));
        insert(table, row(4, "x"));
        assertThat(partitions("t")).containsExactlyInAnyOrder("a/b c:1", "__DEFAULT_PARTITION__:1", "x:2");
        Partition odd = Hive.client().get_partition("default", "t", List.of("a/b c"));
        assertThat(odd.getSd().getLocation()).isEqualTo("file:" + table.location() + "/Day=a%2Fb c");
        assertThat(odd.getParameters())
                .containsEntry("numFiles", "1")
                .containsKeys("totalSize", "totalBuckets", "lastUpdateTime");

        History.of(table).createBranch("b", null);
        insert(catalog.table("t$branch_b"), row(5, "x"), row(6, "y"));
        new TablePartitions(table).drop(Predicate.isNull("Day"));
        assertThat(partitions("t")).containsExactlyInAnyOrder("a/b c:1", "x:2", "y:1");
        new TablePartitions(table).drop(Predicate.in("Day", List.of("a/b c", "x")));
        assertThat(partitions("t")).containsExactlyInAnyOrder("x:1", "y:1");
        assertThat(read(table.withOptions(Map.of("scan.snapshot-id", "2")))).hasSize(4);

        History.of(table).deleteBranch("b");
        insert(table, row(7, "z"));
        Hive.client().drop_partition("default", "t", List.of("z"), false);
        catalog.repair("default.t");
        assertThat(partitions("t")).containsExactly("z:1");
    }

    @Test
    void aFilledTableHasItsPartitionsUntilTheyExpire() throws TException {
        catalog.createFilledTable(NAME, partitioned(), table -> {
            insert(table, row(1, "2001-01-01"), row(2, "2999-01-01"));
            return true;
        });
        catalog.renameTable(NAME, OTHER);
        assertThat(partitions("other")).containsExactly("2001-01-01:1", "2999-01-01:1");
        Upkeep.of(catalog.alterTable(OTHER, new SchemaChange.SetOption("partition.expiration-time", "1 d")))
                .expirePartitions();
        assertThat(partitions("other")).containsExactly("2999-01-01:1");
    }

    @Test
    void aViewThatHiveRedefinesLosesItsDialects() throws TException {
        RowType columns = RowType.of(Field.of(0, "At", DataTypes.time(3)));
        catalog.views().create(NAME, new View(columns, "old", Map.of("spark", "older"), Map.of(), null));
        assertThat(catalog.views().view(NAME).columns()).isEqualTo(columns);
        var view = entry("t");
        view.setViewExpandedText("new");
        Hive.client().alter_table("default", "t", view);
        assertThat(catalog.views().view(NAME).query("spark")).isEqualTo("new");
    }

    @Test
    void theAddressAndWarehouseComeFromHiveSite() throws IOException {
        Files.writeString(
                directory.resolve("hive-site.xml"), """
                <configuration>
                  <property><name>hive.metastore.uris</name><value>%s</value></property>
                  <property><name>base</name><value>%s</value></property>
                  <property><name>hive.metastore.warehouse.dir</name><value>${base}/from-site</value></property>
                </configuration>""".formatted(options().get("uri"), directory));
        try (Catalog configured = Tarn.catalog(Map.of("metastore", "hive", "hive-conf-dir", directory.toString()))) {
            configured.createDatabase("sales");
            assertThat(configured
                            .createTable(TableName.parse("sales.t"), keyValue())
                            .location())
                    .isEqualTo(Location.of(directory.resolve("from-site/sales.db/t")));
        }
        Files.writeString(
                directory.resolve("core-site.xml"),
                "<configuration><property><name>fs.defaultFS</name><value>hdfs://cluster/</value></property></configuration>");
        Map<String, String> variables =
                Map.of("HIVE_CONF_DIR", directory.toString(), "HADOOP_CONF_DIR", directory.toString());
        assertThat(HiveSettings.load(Map.of(), variables, new LocalStorage())
                        .warehouse()
                        .path())
                .isEqualTo("hdfs://cluster" + directory + "/from-site");

        assertFails(ErrorCode.UNSUPPORTED, () -> open(Map.of("hive.metastore.sasl.enabled", "true")), "Kerberos");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> open(Map.of("uri", "http://127.0.0.1")), "thrift://");
        assertFails(
                ErrorCode.INVALID_ARGUMENT, () -> open(Map.of("hive-conf-dir", directory + "/none")), "hive-site.xml");
    }
}
