package io.tarn.operation;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.csv.EmptyRows;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Commit;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Loads CSV, JSON, Parquet, ORC and Avro files into a table, in one commit.
 *
 * <pre>{@code
 * Load.of(List.of(Path.of("orders.csv")), TableName.parse("shop.orders")).withPrimaryKey(List.of("id")).run(catalog);
 * }</pre>
 *
 * <p>Columns are matched by name, and a value that its column would change is an error. In a primary-key table, later
 * rows and later files win. A missing table is created, with its database. The keys and options describe that new
 * table; for an existing one, those that are given must agree with it.
 *
 * @param overwrite whether the files replace every row of the table
 * @param keepEmptyRows whether a line of CSV without any value is a row of nulls; otherwise it is skipped and counted
 * @param mergeSchema whether an existing table gains columns and wider types as the files need
 */
public record Load(
        LoadInput files,
        TableName table,
        List<String> primaryKey,
        List<String> partitionKeys,
        Map<String, String> options,
        boolean overwrite,
        boolean keepEmptyRows,
        boolean mergeSchema) {
    public Load {
        primaryKey = List.copyOf(primaryKey);
        partitionKeys = List.copyOf(partitionKeys);
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /**
     * What a load did.
     *
     * @param rowCount the rows in the files, less the skipped ones
     * @param snapshot none if there was nothing to change
     * @param notes what was decided about the files, which a user may want to check
     */
    public record Result(
            long rowCount,
            boolean createdTable,
            Optional<Snapshot> snapshot,
            long skippedEmptyRows,
            List<String> notes) {}

    /** What a load would do: the table as it would be, and the rest as in a {@link Result}. */
    public record Plan(
            TableDefinition definition,
            long rowCount,
            boolean createsTable,
            long skippedEmptyRows,
            List<String> notes) {}

    public static Load of(List<Path> files, TableName table) {
        return of(LoadInput.of(files.stream().map(Path::toString).toArray(String[]::new)), table);
    }

    public static Load of(LoadInput files, TableName table) {
        return new Load(files, table, List.of(), List.of(), Map.of(), false, false, false);
    }

    public Load withPrimaryKey(List<String> columns) {
        return new Load(files, table, columns, partitionKeys, options, overwrite, keepEmptyRows, mergeSchema);
    }

    public Load partitionedBy(List<String> columns) {
        return new Load(files, table, primaryKey, columns, options, overwrite, keepEmptyRows, mergeSchema);
    }

    public Load withOptions(Map<String, String> tableOptions) {
        return new Load(files, table, primaryKey, partitionKeys, tableOptions, overwrite, keepEmptyRows, mergeSchema);
    }

    public Load overwriting() {
        return new Load(files, table, primaryKey, partitionKeys, options, true, keepEmptyRows, mergeSchema);
    }

    public Load keepingEmptyRows() {
        return new Load(files, table, primaryKey, partitionKeys, options, overwrite, true, mergeSchema);
    }

    public Load mergingSchema() {
        return new Load(files, table, primaryKey, partitionKeys, options, overwrite, keepEmptyRows, true);
    }

    public Result run(Catalog catalog) {
        return run(catalog, ProgressListener.NONE);
    }

    /**
     * Loads the files. After an error other than {@code COMMIT_UNKNOWN}, nothing is committed, and no file, table or
     * database that the load made is left. Changed columns are changed back, unless others use them by then.
     */
    public Result run(Catalog catalog, ProgressListener progress) {
        try (SourceFiles sources = open(progress)) {
            if (!catalog.tableExists(table)) {
                TableDefinition definition = define(sources.inferColumns(progress));
                try {
                    return catalog.createFilledTable(
                            table, definition, created -> fill(created, true, sources, progress));
                } catch (TarnException e) {
                    // Somebody else was quicker, so the rows go into their table.
                    if (e.code() != ErrorCode.ALREADY_EXISTS || !catalog.tableExists(table)) {
                        throw e;
                    }
                }
            }
            Table existing = agreeing(catalog.table(table));
            if (mergeSchema) {
                return new SchemaMerge(catalog, existing)
                        .run(sources, progress, altered -> fill(altered, false, sources, progress));
            }
            SchemaMerge.refuseNewFields(existing.schema().columns(), sources.files());
            return fill(existing, false, sources, progress);
        }
    }

    /** Reads and checks every row as a load would, and changes nothing. */
    public Plan plan(Catalog catalog, ProgressListener progress) {
        try (SourceFiles sources = open(progress)) {
            boolean isNew = !catalog.tableExists(table);
            TableDefinition definition =
                    isNew ? define(sources.inferColumns(progress)) : redefine(catalog, sources, progress);
            RowType columns = RowType.of(definition.columns().fields().stream()
                    .map(column -> definition.primaryKey().contains(column.name())
                            ? column.withType(column.type().withNullable(false))
                            : column)
                    .toList());
            long rowCount = SchemaMerge.rehearse(sources.files(), columns, progress);
            return new Plan(definition, rowCount, isNew, sources.emptyRows().takeSkippedCount(), sources.notes());
        }
    }

    private TableDefinition redefine(Catalog catalog, SourceFiles sources, ProgressListener progress) {
        Table existing = agreeing(catalog.table(table));
        TableSchema schema = existing.schema();
        RowType columns =
                mergeSchema ? new SchemaMerge(catalog, existing).columnsFor(sources, progress) : schema.columns();
        SchemaMerge.refuseNewFields(columns, sources.files());
        return new TableDefinition(columns, schema.primaryKey(), schema.partitionKeys(), options, null);
    }

    private SourceFiles open(ProgressListener progress) {
        return new SourceFiles(files, keepEmptyRows ? EmptyRows.kept() : EmptyRows.skipped(), progress);
    }

    private Result fill(Table target, boolean isNew, SourceFiles sources, ProgressListener progress) {
        Commit commit = overwrite ? target.newCommit().overwriteAll() : target.newCommit();
        long rowCount = new LoadWriter(target, sources.files(), progress).writeTo(commit);
        return new Result(rowCount, isNew, publish(commit), sources.emptyRows().takeSkippedCount(), sources.notes());
    }

    private static Optional<Snapshot> publish(Commit commit) {
        try {
            return commit.commit();
        } catch (TarnException e) {
            Cleanup.after(e, commit::abort);
            throw e;
        }
    }

    private TableDefinition define(RowType columns) {
        if (columns.size() == 0) {
            throw TarnException.invalidData(
                    "There are no columns in " + files + " to make a table of. Create the table first.");
        }
        return new TableDefinition(
                columns,
                spell("primary key", primaryKey, columns),
                spell("partition key", partitionKeys, columns),
                options,
                null);
    }

    private Table agreeing(Table existing) {
        TableSchema schema = existing.schema();
        checkKey("primary key", primaryKey, schema.primaryKey(), schema.columns());
        checkKey("partition key", partitionKeys, schema.partitionKeys(), schema.columns());
        options.forEach((key, value) -> {
            // Values stay out of the message, since an option may hold a secret.
            if (!value.equals(schema.options().get(key))) {
                throw contradiction(
                        schema.options().containsKey(key) ? "another value for the option " + key : "no option " + key);
            }
        });
        return existing;
    }

    private void checkKey(String role, List<String> wanted, List<String> actual, RowType columns) {
        if (!wanted.isEmpty() && !spell(role, wanted, columns).equals(actual)) {
            String has = actual.isEmpty() ? "no " + role : "the " + role + " (" + String.join(", ", actual) + ")";
            throw contradiction(has + ", not (" + String.join(", ", wanted) + ")");
        }
    }

    private TarnException contradiction(String has) {
        return TarnException.invalidArgument("The table " + table + " exists and has " + has
                + ". A load does not redefine a table: leave that out, or load into a new table.");
    }

    private static List<String> spell(String role, List<String> names, RowType columns) {
        try {
            return ColumnMatch.spell(columns, names);
        } catch (TarnException e) {
            throw e.at("Cannot use that " + role);
        }
    }
}
