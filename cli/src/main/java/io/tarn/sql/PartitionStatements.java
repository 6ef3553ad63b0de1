package io.tarn.sql;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.operation.TablePartitions;
import io.tarn.predicate.Predicate;
import io.tarn.sql.parse.Statement;
import io.tarn.table.Table;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Runs SHOW PARTITIONS and ALTER TABLE ... ADD or DROP PARTITION. */
final class PartitionStatements {
    private final Execution execution;

    PartitionStatements(Execution execution) {
        this.execution = execution;
    }

    void show(Statement.ShowPartitions show, SqlOutput output) {
        Table table = execution.table(show.table());
        output.rows(new TablePartitions(table).list(condition(table, show.partition())));
    }

    /** Returns a sentence about what it did. */
    String drop(Statement.DropPartitions drop) {
        return Alterations.onTable(execution, drop.table(), drop.ifExists(), table -> {
            TablePartitions partitions = new TablePartitions(table);
            List<Predicate> conditions = new ArrayList<>();
            for (List<Statement.Assignment> partition : drop.partitions()) {
                Predicate condition = condition(table, partition);
                if (!drop.lenient() && partitions.list(condition).rowCount() == 0) {
                    throw partition
                            .get(0)
                            .column()
                            .locate(
                                    TarnException.notFound(
                                            table.name()
                                                    + " has no such partition. See SHOW PARTITIONS, or write DROP IF EXISTS PARTITION."));
                }
                conditions.add(condition);
            }
            int count = partitions.drop(new Predicate.Or(conditions));
            return "Dropped " + count + (count == 1 ? " partition" : " partitions") + " of " + table.name() + ".";
        });
    }

    /** Returns a sentence about what it did. */
    String add(Statement.AddPartition add) {
        return Alterations.onTable(execution, add.table(), add.ifExists(), table -> {
            TablePartitions partitions = new TablePartitions(table);
            RowType given = Insertion.partitionColumns(table, add.partition(), new HashSet<>());
            List<String> keys = table.schema().partitionKeys();
            if (given.size() < keys.size()) {
                throw add.table()
                        .locate(TarnException.invalidArgument(
                                "A partition of " + table.name() + " needs a value for each of " + keys + "."));
            }
            String location = add.location();
            partitions.add(
                    Insertion.partitionValues(execution, given, add.partition())
                            .select(given.indexesOf(keys))
                            .row(0),
                    location == null ? null : CatalogOptions.location(location));
            return "Added a partition to " + table.name() + ".";
        });
    }

    private Predicate condition(Table table, List<Statement.Assignment> partition) {
        RowType keys = table.schema().partitionType();
        List<Predicate> equalities = new ArrayList<>();
        for (Statement.Assignment pair : partition) {
            int index = ColumnMatch.find(keys, pair.column().last());
            if (index < 0) {
                throw pair.column()
                        .locate(TarnException.invalidArgument(table.name() + " is not partitioned by '" + pair.column()
                                + "'." + Suggestions.hint(pair.column().last(), keys.names())));
            }
            Field key = keys.field(index);
            Object value = new Cells(execution, RowType.of(key), row -> "PARTITION")
                    .evaluate(List.of(List.of(pair.value())))
                    .row(0)
                    .get(0);
            equalities.add(value == null ? Predicate.isNull(key.name()) : Predicate.equal(key.name(), value));
        }
        return new Predicate.And(equalities);
    }
}
