package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.catalog.PropertyChange;
import org.apache.paimon.function.Function;
import org.apache.paimon.function.FunctionChange;
import org.apache.paimon.function.FunctionDefinition;
import org.apache.paimon.function.FunctionImpl;
import org.apache.paimon.rest.exceptions.NotImplementedException;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.Table;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.view.View;
import org.apache.paimon.view.ViewChange;
import org.apache.paimon.view.ViewImpl;
import org.junit.jupiter.api.Test;

/** Databases, tables, views and functions, through Paimon's catalog API. */
final class ServedNamesTest extends Served {
    private static final List<DataField> FIELDS = List.of(new DataField(0, "k", DataTypes.INT(), "a key"));
    private static final Schema SCHEMA = Schema.newBuilder()
            .column("k", DataTypes.INT())
            .column("v", DataTypes.STRING())
            .build();
    private static final List<String> NAMES = List.of("a1", "a2", "a3", "b");
    private static final Identifier HOMELESS = Identifier.create("none", "t");

    @Test
    void databases() throws Exception {
        for (String suffix : NAMES) {
            catalog.createDatabase(database + suffix, false, Map.of("x", "1", "y", "2"));
        }
        String first = database + "a1";
        assertThat(paged((size, token) -> catalog.listDatabasesPaged(size, token, database + "a%")))
                .containsExactly(first, database + "a2", database + "a3");
        refused(Catalog.DatabaseAlreadyExistException.class, () -> catalog.createDatabase(first, false));
        catalog.alterDatabase(
                first, List.of(PropertyChange.removeProperty("x"), PropertyChange.setProperty("z", "3")), false);
        catalog.alterDatabase(first, List.of(PropertyChange.removeProperty("y")), false);
        assertThat(catalog.getDatabase(first).options())
                .containsEntry("z", "3")
                .containsEntry("owner", "admin")
                .doesNotContainKeys("x", "y");
        catalog.createTable(Identifier.create(first, "t"), SCHEMA, false);
        refused(Catalog.DatabaseNotEmptyException.class, () -> catalog.dropDatabase(first, false, false));
        catalog.dropDatabase(first, false, true);
        assertThat(catalog.listDatabases()).contains(database).doesNotContain(first);
        refused(Catalog.DatabaseNotExistException.class, () -> catalog.getDatabase(first));
        refused(Catalog.DatabaseNotExistException.class, () -> catalog.listTables(first));
        refused(Catalog.DatabaseNotExistException.class, () -> catalog.dropDatabase(first, false, true));
        refused(
                Catalog.DatabaseNotExistException.class,
                () -> catalog.alterDatabase(first, List.of(PropertyChange.setProperty("z", "3")), false));
    }

    @Test
    void tablesAreListedFoundAndRenamed() throws Exception {
        for (String table : NAMES) {
            catalog.createTable(id(table), SCHEMA, false);
        }
        catalog.createTable(
                id("objects"),
                Schema.newBuilder().option("type", "object-table").build(),
                false);
        assertThat(paged((size, token) -> catalog.listTablesPaged(database, size, token, "a%", null)))
                .isEqualTo(NAMES.subList(0, 3));
        assertThat(paged((size, token) -> catalog.listTablesPaged(database, size, token, "a_", null)))
                .isEmpty();
        assertThat(paged((size, token) -> catalog.listTablesPaged(database, size, token, null, "object-table")))
                .containsExactly("objects");
        assertThat(paged((size, token) -> catalog.listTableDetailsPaged(database, size, token, null, "table")))
                .map(Table::name)
                .isEqualTo(NAMES);
        assertThat(catalog.listTableDetails(database)).hasSize(5);
        assertThat(paged((size, token) -> catalog.listTablesPagedGlobally(database + "%", "a%", size, token)))
                .containsExactly(id("a1"), id("a2"), id("a3"));

        String uuid = catalog.getTable(id("b")).uuid();
        catalog.renameTable(id("b"), id, false);
        assertThat(catalog.getTableById(uuid).name()).isEqualTo("t");
        refused(Catalog.TableIdNotExistException.class, () -> catalog.getTableById("none"));
        refused(Catalog.TableAlreadyExistException.class, () -> catalog.renameTable(id, id("a1"), false));
        refused(Catalog.TableAlreadyExistException.class, () -> catalog.renameTable(id, id, false));
        refused(Catalog.TableNotExistException.class, () -> catalog.renameTable(missing, id("c"), false));
        refused(Catalog.TableAlreadyExistException.class, () -> catalog.createTable(id, SCHEMA, false));
        refused(Catalog.DatabaseNotExistException.class, () -> catalog.createTable(HOMELESS, SCHEMA, false));
        refused(Catalog.TableNotExistException.class, () -> catalog.getTable(HOMELESS));
        refused(Catalog.TableNotExistException.class, () -> catalog.getTable(id("t$branch_none")));
        refused(Catalog.TableNotExistException.class, () -> catalog.dropTable(missing, false));
    }

    @Test
    void everyKindOfSchemaChange() throws Exception {
        catalog.createTable(
                id,
                Schema.newBuilder()
                        .column("k", DataTypes.INT())
                        .column("v", DataTypes.STRING().notNull())
                        .column("old", DataTypes.INT())
                        .column("r", DataTypes.ROW(DataTypes.FIELD(4, "x", DataTypes.INT())))
                        .primaryKey("k")
                        .option("a", "1")
                        .build(),
                false);
        catalog.alterTable(
                id,
                List.of(
                        SchemaChange.dropPrimaryKey(),
                        SchemaChange.setOption("b", "2"),
                        SchemaChange.removeOption("a"),
                        SchemaChange.updateComment("hello"),
                        SchemaChange.addColumn("n", DataTypes.INT(), "new", SchemaChange.Move.first("n")),
                        SchemaChange.addColumn(new String[] {"r", "y"}, DataTypes.STRING(), null, null),
                        SchemaChange.renameColumn("v", "w"),
                        SchemaChange.dropColumn("old"),
                        SchemaChange.updateColumnType("n", DataTypes.BIGINT()),
                        SchemaChange.updateColumnNullability("w", true),
                        SchemaChange.updateColumnComment("w", "text"),
                        SchemaChange.updateColumnDefaultValue(new String[] {"n"}, "5"),
                        SchemaChange.updateColumnPosition(SchemaChange.Move.after("w", "r"))),
                false);
        Table table = catalog.getTable(id);
        assertThat(table.rowType().asSQLString())
                .isEqualTo(
                        "ROW<`n` BIGINT COMMENT 'new' DEFAULT 5, `k` INT NOT NULL, `r` ROW<`x` INT, `y` STRING>, `w` STRING COMMENT 'text'>");
        assertThat(table.primaryKeys()).isEmpty();
        assertThat(table.comment()).contains("hello");
        assertThat(table.options()).containsEntry("b", "2").doesNotContainKey("a");

        refused(
                Catalog.ColumnAlreadyExistException.class,
                () -> paimon.alter(name, SchemaChange.addColumn("w", DataTypes.INT())),
                "w");
        refused(
                Catalog.ColumnAlreadyExistException.class,
                () -> paimon.alter(name, SchemaChange.renameColumn("n", "w")),
                "w");
        refused(
                Catalog.ColumnNotExistException.class,
                () -> paimon.alter(name, SchemaChange.dropColumn("gone")),
                "gone");
        refused(
                Catalog.ColumnNotExistException.class,
                () -> paimon.alter(name, SchemaChange.dropColumn(new String[] {"r", "gone"})),
                "r.gone");
        refused(
                Catalog.ColumnAlreadyExistException.class,
                () -> paimon.alter(name, SchemaChange.addColumn(new String[] {"r", "y"}, DataTypes.INT(), null, null)),
                "r.y");
        refused(
                Catalog.TableNotExistException.class,
                () -> catalog.alterTable(missing, SchemaChange.setOption("a", "1"), false));
    }

    @Test
    void replacingKeepsTheIdAndTheHistory() throws Exception {
        catalog.createTable(id, SCHEMA, false);
        write(row(1, "a"));
        String uuid = catalog.getTable(id).uuid();
        catalog.replaceTable(
                id,
                Schema.newBuilder()
                        .column("s", DataTypes.STRING())
                        .primaryKey("s")
                        .build(),
                false);
        assertThat(paimon.read(name)).isEmpty();
        write(row("x"), row("x"));
        assertThat(paimon.read(name)).isEqualTo(tarn.read(name)).containsExactly(row("x"));
        assertThat(catalog.getTable(id).uuid()).isEqualTo(uuid);
        assertThat(paimon.read(catalog.getTable(id).copy(Map.of("scan.snapshot-id", "1"))))
                .containsExactly(row(1, "a"));
        refused(Catalog.TableNotExistException.class, () -> catalog.replaceTable(missing, SCHEMA, false));
    }

    @Test
    void externalTablesAreCreatedAndRegistered() throws Exception {
        String path = directory.resolve("external").resolve(database).toString();
        paimon.create(name, keyValue("bucket", "1", "path", path));
        write(row(1, "a"));
        assertThat(catalog.loadSnapshot(id).orElseThrow().recordCount()).isOne();
        catalog.dropTable(id, false);
        catalog.createTable(id("other"), SCHEMA, false);
        refused(Catalog.TableAlreadyExistException.class, () -> catalog.registerTable(id("other"), path));
        catalog.registerTable(id, path);
        assertThat(paimon.read(name)).containsExactly(row(1, "a"));
        assertThatThrownBy(() -> catalog.registerTable(
                        id("far"), directory.resolve("far").toString()))
                .hasStackTraceContaining("does not allow");
    }

    @Test
    void anObjectTableListsItsOwnFilesOnly() throws Exception {
        catalog.createTable(
                id, Schema.newBuilder().option("type", "object-table").build(), false);
        org.apache.paimon.table.object.ObjectTable table =
                (org.apache.paimon.table.object.ObjectTable) catalog.getTable(id);
        assertThat(catalog.getTable(id).rowType().getFieldNames()).startsWith("path", "name", "length");
        table.fileIO().writeFile(new org.apache.paimon.fs.Path(table.location(), "a/b.txt"), "12345", false);
        assertThat(paimon.read(table)).map(row -> row.subList(0, 3)).containsExactly(row("a/b.txt", "b.txt", 5L));
        assertThat(catalog.loadSnapshot(id)).isEmpty();
    }

    private static View view(Identifier id) {
        return new ViewImpl(id, FIELDS, "SELECT 1", Map.of("flink", "SELECT 2"), "about", Map.of("a", "1"));
    }

    @Test
    void views() throws Exception {
        for (String view : NAMES) {
            catalog.createView(id(view), view(id(view)), false);
        }
        assertThat(catalog.listViews(database)).isEqualTo(NAMES);
        assertThat(paged((size, token) -> catalog.listViewsPaged(database, size, token, "a%")))
                .isEqualTo(NAMES.subList(0, 3));
        assertThat(paged((size, token) -> catalog.listViewDetailsPaged(database, size, token, null)))
                .map(View::name)
                .isEqualTo(NAMES);
        assertThat(paged((size, token) -> catalog.listViewsPagedGlobally(database, "b", size, token)))
                .containsExactly(id("b"));
        catalog.renameView(id("b"), id, false);
        catalog.alterView(
                id,
                List.of(
                        ViewChange.addDialect("spark", "3"),
                        ViewChange.updateDialect("spark", "SELECT 4"),
                        ViewChange.dropDialect("flink"),
                        ViewChange.setOption("b", "2"),
                        ViewChange.removeOption("a"),
                        ViewChange.updateComment("changed")),
                false);
        View view = catalog.getView(id);
        assertThat(List.of(view.rowType().getFields(), view.query(), view.dialects(), view.comment()))
                .containsExactly(FIELDS, "SELECT 1", Map.of("spark", "SELECT 4"), Optional.of("changed"));
        assertThat(view.options()).containsEntry("b", "2").doesNotContainKey("a");

        refused(
                Catalog.DialectAlreadyExistException.class,
                () -> catalog.alterView(id, List.of(ViewChange.addDialect("spark", "5")), false),
                "spark");
        refused(
                Catalog.DialectNotExistException.class,
                () -> catalog.alterView(id, List.of(ViewChange.dropDialect("flink")), false),
                "flink");
        refused(Catalog.ViewAlreadyExistException.class, () -> catalog.createView(id, view(id), false));
        refused(Catalog.ViewAlreadyExistException.class, () -> catalog.renameView(id, id("a1"), false));
        refused(Catalog.DatabaseNotExistException.class, () -> catalog.createView(HOMELESS, view(HOMELESS), false));
        refused(Catalog.TableAlreadyExistException.class, () -> catalog.createTable(id, SCHEMA, false));
        refused(Catalog.TableNotExistException.class, () -> catalog.getTable(id));
        catalog.dropView(id, false);
        refused(Catalog.ViewNotExistException.class, () -> catalog.getView(id));
        refused(Catalog.ViewNotExistException.class, () -> catalog.dropView(id, false));
        refused(Catalog.ViewNotExistException.class, () -> catalog.renameView(id, missing, false));
        refused(
                Catalog.ViewNotExistException.class,
                () -> catalog.alterView(id, List.of(ViewChange.updateComment("")), false));
    }

    @Test
    void functions() throws Exception {
        FunctionDefinition file = FunctionDefinition.file(
                List.of(new FunctionDefinition.FunctionFileResource("jar", "/a.jar")), "java", "A", "eval");
        FunctionDefinition lambda = FunctionDefinition.lambda("x -> x", "java");
        for (String function : NAMES) {
            catalog.createFunction(
                    id(function),
                    new FunctionImpl(
                            id(function),
                            FIELDS,
                            FIELDS,
                            true,
                            Map.of("flink", file, "old", lambda),
                            "about",
                            Map.of("a", "1")),
                    false);
        }
        Function bare = new FunctionImpl(id, Map.of("trino", FunctionDefinition.sql("1")));
        catalog.createFunction(id, bare, false);
        assertThat(catalog.getFunction(id).inputParams()).isEmpty();
        assertThat(catalog.listFunctions(database)).hasSize(5);
        assertThat(paged((size, token) -> catalog.listFunctionsPaged(database, size, token, "a%")))
                .isEqualTo(NAMES.subList(0, 3));
        assertThat(paged((size, token) -> catalog.listFunctionDetailsPaged(database, size, token, "a%")))
                .map(Function::name)
                .isEqualTo(NAMES.subList(0, 3));
        assertThat(paged((size, token) -> catalog.listFunctionsPagedGlobally(database, "b", size, token)))
                .containsExactly(id("b"));
        catalog.alterFunction(
                id("b"),
                List.of(
                        FunctionChange.addDefinition("spark", file),
                        FunctionChange.updateDefinition("spark", lambda),
                        FunctionChange.dropDefinition("old"),
                        FunctionChange.setOption("b", "2"),
                        FunctionChange.removeOption("a"),
                        FunctionChange.updateComment("changed")),
                false);
        Function function = catalog.getFunction(id("b"));
        assertThat(List.of(
                        function.inputParams(), function.isDeterministic(), function.definitions(), function.comment()))
                .containsExactly(Optional.of(FIELDS), true, Map.of("flink", file, "spark", lambda), "changed");
        assertThat(function.options()).containsEntry("b", "2").doesNotContainKey("a");

        refused(
                Catalog.DefinitionAlreadyExistException.class,
                () -> catalog.alterFunction(id, List.of(FunctionChange.addDefinition("trino", file)), false),
                "trino");
        refused(
                Catalog.DefinitionNotExistException.class,
                () -> catalog.alterFunction(id, List.of(FunctionChange.updateDefinition("hive", file)), false),
                "hive");
        refused(Catalog.FunctionAlreadyExistException.class, () -> catalog.createFunction(id, bare, false));
        refused(Catalog.DatabaseNotExistException.class, () -> catalog.createFunction(HOMELESS, bare, false));
        catalog.dropFunction(id, false);
        refused(Catalog.FunctionNotExistException.class, () -> catalog.getFunction(id));
        refused(Catalog.FunctionNotExistException.class, () -> catalog.dropFunction(id, false));
        refused(
                Catalog.FunctionNotExistException.class,
                () -> catalog.alterFunction(id, List.of(FunctionChange.updateComment("")), false));
    }

    @Test
    void aFunctionThatClientsCouldNotListIsRefused() {
        String path = "/v1/main/databases/" + database + "/functions";
        server.admin()
                .post(path, "{'name': 'f', 'definitions': {'x': {'type': 'spell'}}}")
                .refused(400, "file, sql or lambda");
        server.admin()
                .post(path, "{'name': 'f', 'inputParams': [{'name': 'x'}], 'definitions': {}}")
                .refused(400);
    }

    @Test
    void labelsAndSemanticViewsAreNotImplemented() {
        refused(NotImplementedException.class, () -> catalog.labelManagement().listLabels("TABLE", "t"));
        refused(
                NotImplementedException.class,
                () -> catalog.semanticViewManagement().listSemanticViews(database));
    }
}
