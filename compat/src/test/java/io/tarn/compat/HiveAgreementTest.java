package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.catalog.Catalog;
import io.tarn.compat.Engine.Change;
import io.tarn.operation.TablePartitions;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import io.tarn.storage.Location;
import io.tarn.testing.Hive;
import io.tarn.testing.RandomData;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.types.DataField;
import org.apache.paimon.view.ViewImpl;
import org.apache.thrift.TException;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paimon and Tarn share a Hive Metastore. Paimon makes the database {@code one}, and Tarn {@code two}. */
final class HiveAgreementTest {
    private static final RowType COLUMNS = RowType.of(
            Field.of(0, "k", DataTypes.INT), Field.of(1, "p", DataTypes.STRING), Field.of(2, "d", DataTypes.DATE));
    private static final LocalDate DAY = LocalDate.of(2024, 1, 2);
    private static final TableDefinition PLAIN = TableDefinition.of(COLUMNS);
    private static final TableDefinition PARTITIONED =
            PLAIN.partitionedBy("p", "d").withOption("metastore.partitioned-table", "true");

    /** The time, and what the metastore counts in a new table's directory. */
    private static final List<String> VOLATILE = List.of("transient_lastDdlTime", "numFiles", "totalSize");

    @TempDir
    Path directory;

    private PaimonEngine paimon;
    private TarnEngine tarn;
    private org.apache.paimon.catalog.Catalog theirs;
    private Catalog ours;

    private void open(String... settings) throws Exception {
        Map<String, String> options = new HashMap<>(Hive.newCatalog(Location.of(directory)));
        options.putAll(Map.of("warehouse", "file:" + directory, "lock.enabled", "true"));
        for (int i = 0; i < settings.length; i += 2) {
            options.put(settings[i], settings[i + 1]);
        }
        paimon = new PaimonEngine(directory, options);
        tarn = new TarnEngine(directory, options);
        theirs = paimon.catalog();
        ours = tarn.catalog();
        Map<String, String> properties = Map.of("comment", "c", "owner", "ann", "team", "a");
        theirs.createDatabase("one", false, new HashMap<>(properties));
        ours.createDatabase("two", properties);
    }

    @AfterEach
    void close() throws Exception {
        theirs.close();
        ours.close();
    }

    private static TableDefinition everyType() {
        List<Field> fields = new ArrayList<>(RandomData.allTypes().fields());
        fields.add(new Field(
                Field.NO_ID, "Mixed", DataTypes.row(Field.of("Inner", DataTypes.character(256))), "a\r\nb\nc", null));
        fields.add(new Field(Field.NO_ID, "wide", DataTypes.varchar(65_536), "x".repeat(300), null));
        fields.add(new Field(
                Field.NO_ID,
                "narrow",
                DataTypes.map(DataTypes.character(255), DataTypes.varchar(65_535)),
                "x".repeat(255),
                null));
        return TableDefinition.of(RowType.of(fields));
    }

    @ParameterizedTest
    @CsvSource({
        "sync-all-properties, true",
        "sync-all-properties, false",
        "location-in-properties, true",
        "table.type, external"
    })
    void bothRegisterTheSameObjects(String key, String value) throws Exception {
        open(key, value);
        List<TableDefinition> definitions = List.of(
                everyType(),
                PARTITIONED,
                new TableDefinition(
                        COLUMNS, List.of("k", "p"), List.of("p"), Map.of("bucket", "2", "hive.team", "a"), "keyed"),
                PLAIN.withOption("external", "true"));
        for (int i = 0; i < definitions.size(); i++) {
            paimon.create(new TableName("one", "T" + i), definitions.get(i));
            tarn.create(new TableName("two", "T" + i), definitions.get(i));
        }
        paimon.create(new TableName("one", "placed"), PLAIN.withOption("path", "file:" + directory.resolve("one")));
        tarn.create(new TableName("two", "placed"), PLAIN.withOption("path", "file:" + directory.resolve("two")));
        List<Change> rows = Change.inserts(List.of(row(1, "a/b c", DAY), row(2, null, null)));
        paimon.write(new TableName("one", "t1"), rows);
        tarn.write(new TableName("two", "t1"), rows);
        theirs.createView(Identifier.create("one", "v"), paimonView(), false);
        ours.views()
                .create(new TableName("two", "v"), new View(COLUMNS, "SELECT 'é'", Map.of(), Map.of("a", "b"), "note"));
        assertSameObjects();

        paimon.alter(
                new TableName("one", "t2"),
                org.apache.paimon.schema.SchemaChange.addColumn("n", PaimonTypes.of(DataTypes.INT)));
        ours.alterTable(new TableName("two", "t2"), SchemaChange.addColumn("n", DataTypes.INT));
        assertSameObjects();
    }

    @Test
    void eachUsesTheOthersTablesPartitionsAndViews() throws Exception {
        open();
        paimon.create(new TableName("one", "t"), PARTITIONED);
        tarn.create(new TableName("two", "t"), PARTITIONED);
        for (String database : List.of("one", "two")) {
            TableName name = new TableName(database, "t");
            paimon.write(name, Change.inserts(List.of(row(1, "a", DAY), row(2, "b", DAY))));
            tarn.write(name, Change.inserts(List.of(row(3, "b", DAY), row(4, "c", DAY), row(5, "d", DAY))));
            new TablePartitions(ours.table(name)).drop(Predicate.in("p", List.of("a")));
            // Paimon goes by the order of the values.
            Map<String, String> last = new LinkedHashMap<>(Map.of("p", "d"));
            last.put("d", String.valueOf(DAY.toEpochDay()));
            theirs.dropPartitions(Identifier.create(database, "t"), List.of(last));
            assertThat(partitions(database, "t"))
                    .map(partition -> partition.getValues().get(0))
                    .containsExactly("b", "c");
            assertThat(theirs.listPartitions(Identifier.create(database, "t")))
                    .map(partition -> partition.recordCount())
                    .containsExactlyInAnyOrder(2L, 1L);
            assertThat(ours.databaseProperties(database))
                    .isEqualTo(theirs.getDatabase(database).options());
        }
        ours.renameTable(new TableName("one", "t"), new TableName("one", "u"));
        theirs.renameTable(Identifier.create("two", "t"), Identifier.create("two", "u"), false);
        for (TableName name : List.of(new TableName("one", "u"), new TableName("two", "u"))) {
            assertThat(tarn.read(name))
                    .containsExactlyInAnyOrderElementsOf(paimon.read(name))
                    .hasSize(3);
        }

        theirs.createView(Identifier.create("one", "v"), paimonView(), false);
        View view = ours.views().view(new TableName("one", "v"));
        assertThat(view).isEqualTo(new View(COLUMNS, "SELECT 'é'", Map.of(), Map.of("a", "b"), "note"));
        ours.views()
                .create(new TableName("two", "v"), view.with(List.of(new ViewChange.AddDialect("tarn", "SELECT 1"))));
        theirs.renameView(Identifier.create("two", "v"), Identifier.create("two", "w"), false);
        var seen = theirs.getView(Identifier.create("two", "w"));
        assertThat(List.of(seen.query(), seen.rowType(), seen.comment()))
                .containsExactly("SELECT 'é'", paimonView().rowType(), Optional.of("note"));
        assertThat(ours.views().view(new TableName("two", "w")).query("tarn")).isEqualTo("SELECT 1");

        ours.dropDatabaseCascade("one");
        theirs.dropDatabase("two", false, true);
        assertThat(ours.listDatabases()).isEqualTo(theirs.listDatabases()).containsExactly("default");
    }

    @Test
    void bothAppendAtOnceUnderTheSharedLock() throws Exception {
        open();
        TableName name = new TableName("two", "t");
        ours.createTable(name, PLAIN);
        RacingAppends.check(name, List.of(paimon, tarn), key -> row(key, "a", DAY));
        assertThat(Hive.locks()).isEmpty();
    }

    @Test
    void eachWaitsForTheLockThatTheOtherWouldTake() throws Exception {
        open("lock-acquire-timeout", "500 ms");
        TableName name = new TableName("two", "t");
        ours.createTable(name, PLAIN.withOption("commit.max-retries", "0"));
        LockComponent component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, "two");
        component.setTablename("t");
        Hive.client().lock(new LockRequest(List.of(component), "bob", "host"));
        for (Engine engine : List.of(paimon, tarn)) {
            assertThatThrownBy(() -> engine.write(name, Change.inserts(List.of(row(1, "a", DAY)))))
                    .hasStackTraceContaining("lock");
        }
        assertThat(ours.table(name).latestSnapshot()).isEmpty();
    }

    private static ViewImpl paimonView() {
        List<DataField> fields = COLUMNS.fields().stream()
                .map(field -> new DataField(field.id(), field.name(), PaimonTypes.of(field.type())))
                .toList();
        return new ViewImpl(Identifier.create("one", "v"), fields, "SELECT 'é'", Map.of(), "note", Map.of("a", "b"));
    }

    private static List<Partition> partitions(String database, String table) throws TException {
        return Hive.client().get_partitions(database, table, (short) -1);
    }

    private static void assertSameObjects() throws TException {
        Map<String, String> expected = objects("one");
        Map<String, String> actual = objects("two");
        assertThat(actual.keySet()).isEqualTo(expected.keySet()).hasSize(9);
        SoftAssertions.assertSoftly(softly ->
                actual.forEach((name, text) -> softly.assertThat(text).as(name).isEqualTo(expected.get(name))));
    }

    /** Every field of every object as text, but for times and what Tarn adds: a view's details and a partition's statistics. */
    private static Map<String, String> objects(String name) throws TException {
        Map<String, String> objects = new TreeMap<>();
        Database database = Hive.client().get_database(name);
        database.setParameters(new TreeMap<>(database.getParameters()));
        objects.put("", database.toString());
        for (Table table :
                Hive.client().get_table_objects_by_name(name, Hive.client().get_all_tables(name))) {
            table.setCreateTime(0);
            table.setLastAccessTime(0);
            table.setParameters(without(table.getParameters(), "tarn.view"));
            objects.put(table.getTableName(), table.toString());
            for (Partition partition : partitions(name, table.getTableName())) {
                partition.setCreateTime(0);
                partition.setLastAccessTime(0);
                partition.setParameters(
                        without(partition.getParameters(), "numRows", "totalBuckets", "lastUpdateTime"));
                objects.put(table.getTableName() + partition.getValues(), partition.toString());
            }
        }
        objects.replaceAll((key, text) -> text.replaceAll("\\b" + name + "\\b", "db"));
        return objects;
    }

    private static Map<String, String> without(Map<String, String> parameters, String... keys) {
        Map<String, String> rest = new TreeMap<>(parameters);
        rest.keySet().removeAll(VOLATILE);
        rest.keySet().removeAll(List.of(keys));
        return rest;
    }
}
