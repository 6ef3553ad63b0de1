package io.tarn.internal.catalog;

import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.plain.PlainTable;
import io.tarn.internal.system.ComputedTable;
import io.tarn.internal.system.SystemTables;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The database {@code sys}, which describes every table of a catalog in Paimon's columns. It is read-only and unlisted. */
public record SystemDatabase(Catalog catalog, Location warehouse) {
    public static final String NAME = "sys";
    public static final List<String> TABLES = List.of("all_table_options", "partitions", "tables");

    public static TarnException readOnly() {
        return TarnException.invalidArgument("The database " + NAME + " can only be read. Name another.");
    }

    public Table table(TableName name) {
        return switch (name.table()) {
            case "tables" ->
                listing(
                        name,
                        SystemDatabase::addTable,
                        text("table_type"),
                        flag("partitioned"),
                        flag("primary_key"),
                        text("owner"),
                        number("created_at"),
                        text("created_by"),
                        number("updated_at"),
                        text("updated_by"),
                        number("record_count"),
                        number("file_size_in_bytes"),
                        number("file_count"),
                        number("last_file_creation_time"));
            case "partitions" ->
                listing(
                        name,
                        SystemDatabase::addPartitions,
                        text("partition_name"),
                        number("record_count"),
                        number("file_size_in_bytes"),
                        number("file_count"),
                        number("last_file_creation_time"),
                        flag("done"));
            case "all_table_options" -> listing(name, SystemDatabase::addOptions, text("key"), text("value"));
            default ->
                throw TarnException.notFound(
                        "There is no table " + name + "." + Suggestions.hint(name.table(), TABLES));
        };
    }

    private Table listing(TableName name, BiConsumer<Table, BatchBuilder> add, Field... own) {
        List<Field> fields = new ArrayList<>(List.of(text("database_name"), text("table_name")));
        fields.addAll(List.of(own));
        RowType columns = RowType.of(IntStream.range(0, fields.size())
                .mapToObj(
                        id -> Field.of(id, fields.get(id).name(), fields.get(id).type()))
                .toList());
        return new ComputedTable(name, warehouse, columns, rows -> forEachTable(table -> add.accept(table, rows)));
    }

    private void forEachTable(Consumer<Table> action) {
        for (String database : catalog.listDatabases()) {
            for (String table : catalog.listTables(database)) {
                TableName name = new TableName(database, table);
                try {
                    action.accept(catalog.table(name));
                } catch (TarnException e) {
                    // One that was dropped meanwhile is no fault.
                    if (catalog.tableExists(name)) {
                        throw e.at("Cannot describe " + name);
                    }
                }
            }
        }
    }

    /** The columns from {@code owner} on are those that only a catalog server keeps. */
    private static void addTable(Table table, BatchBuilder rows) {
        TableSchema schema = table.schema();
        rows.add(
                table.name().database(),
                table.name().table(),
                schema.options().getOrDefault("type", "table"),
                !schema.partitionKeys().isEmpty(),
                schema.hasPrimaryKey(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    private static void addPartitions(Table table, BatchBuilder rows) {
        if (table.schema().partitionKeys().isEmpty() || table instanceof PlainTable) {
            return;
        }
        Scan partitions = SystemTables.of(table, "partitions")
                .newScan()
                .select("partition", "record_count", "file_size_in_bytes", "file_count", "last_update_time", "done");
        try (BatchReader reader = partitions.read()) {
            for (var row : reader.toRows()) {
                Long millis = row.get(4) instanceof LocalDateTime time
                        ? time.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli()
                        : null;
                rows.add(
                        table.name().database(),
                        table.name().table(),
                        row.get(0),
                        row.get(1),
                        row.get(2),
                        row.get(3),
                        millis,
                        row.get(5));
            }
        }
    }

    private static void addOptions(Table table, BatchBuilder rows) {
        Map<String, String> options = new TreeMap<>(table.schema().options());
        options.put("path", table.location().path());
        options.forEach(
                (key, value) -> rows.add(table.name().database(), table.name().table(), key, value));
    }

    private static Field text(String name) {
        return Field.of(name, DataTypes.STRING);
    }

    private static Field number(String name) {
        return Field.of(name, DataTypes.BIGINT);
    }

    private static Field flag(String name) {
        return Field.of(name, DataTypes.BOOLEAN);
    }
}
