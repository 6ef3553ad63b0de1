package io.tarn.sql;

import io.tarn.data.BatchBuilder;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.sql.engine.Query;
import io.tarn.sql.engine.TableScan;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Statement;
import io.tarn.table.Split;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;

/** Answers SHOW, DESCRIBE and EXPLAIN. */
final class Reports {
    private final Execution execution;
    private final SqlOutput output;

    Reports(Execution execution, SqlOutput output) {
        this.execution = execution;
        this.output = output;
    }

    void show(Statement statement) {
        Names names = execution.names();
        if (statement instanceof Statement.ShowDatabases) {
            list("database", names.databases());
        } else if (statement instanceof Statement.ShowTables show) {
            Name database = show.database();
            list("table", names.tables(database == null ? names.currentDatabase() : names.database(database)));
        } else if (statement instanceof Statement.ShowCreateTable show) {
            Table table = execution.table(show.name());
            output.document("definition", DefinitionText.of(table.name(), table.schema()));
        } else if (statement instanceof Statement.Describe describe) {
            Optional<TableName> view = names.findView(describe.table());
            if (view.isPresent()) {
                describe(execution.catalog().views().view(view.get()).columns(), List.of(), List.of());
            } else {
                TableSchema schema = execution.table(describe.table()).schema();
                describe(schema.columns(), schema.primaryKey(), schema.partitionKeys());
            }
        } else if (statement instanceof Statement.DescribeDatabase describe) {
            describeDatabase(names.database(describe.name()));
        } else {
            explain(((Statement.Explain) statement).query());
        }
    }

    void list(String title, List<String> names) {
        BatchBuilder rows = new BatchBuilder(RowType.of(text(title)));
        names.forEach(rows::add);
        output.rows(rows.build());
    }

    private void describeDatabase(String database) {
        BatchBuilder rows = new BatchBuilder(RowType.of(text("key"), text("value")));
        if (execution.catalog().databaseExists(database)) {
            execution.catalog().databaseProperties(database).forEach((key, value) -> rows.add(key, value));
        }
        output.rows(rows.build());
    }

    private void describe(RowType columns, List<String> primaryKey, List<String> partitionKeys) {
        BatchBuilder rows = new BatchBuilder(RowType.of(
                text("name"), text("type"), Field.of("nullable", DataTypes.BOOLEAN), text("key"), text("comment")));
        for (Field column : columns.fields()) {
            StringJoiner roles = new StringJoiner(", ");
            if (primaryKey.contains(column.name())) {
                roles.add("primary");
            }
            if (partitionKeys.contains(column.name())) {
                roles.add("partition");
            }
            rows.add(
                    column.name(),
                    column.type().withNullable(true).toString(),
                    column.type().nullable(),
                    roles.length() == 0 ? null : roles.toString(),
                    column.description());
        }
        output.rows(rows.build());
    }

    private void explain(Fragment text) {
        BatchBuilder rows = new BatchBuilder(RowType.of(
                text("table"),
                Field.of("snapshot", DataTypes.BIGINT),
                text("columns"),
                text("filter"),
                Field.of("files", DataTypes.BIGINT)));
        try (Query query = execution.plan(text)) {
            for (TableScan scan : query.scans()) {
                OptionalLong snapshot = scan.relation().snapshotId();
                rows.add(
                        scan.relation().name().toString(),
                        snapshot.isPresent() ? snapshot.getAsLong() : null,
                        String.join(", ", scan.columnNames()),
                        scan.conditions().isEmpty() ? null : PredicateText.all(scan.conditions()),
                        scan.scan().plan().stream().mapToLong(Split::fileCount).sum());
            }
        }
        output.rows(rows.build());
    }

    private static Field text(String name) {
        return Field.of(name, DataTypes.STRING);
    }
}
