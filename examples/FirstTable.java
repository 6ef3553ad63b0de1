import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.LongVector;
import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Commit;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.Map;

/** Creates a table in the warehouse given as the argument, changes it, reads it and drops it. */
public final class FirstTable {
    private FirstTable() {}

    public static void main(String[] args) {
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", args[0]))) {
            TableName name = TableName.parse("stock");
            Table table = catalog.createTable(
                    name,
                    TableDefinition.of(Field.of("item", DataTypes.STRING), Field.of("count", DataTypes.BIGINT))
                            .withPrimaryKey("item"));

            // One call writes and commits.
            table.write(rows(table).add("rope", 4).add("tent", 2).add("stove", 1).build());

            // An engine takes the same steps apart: its workers write, and one place commits their messages.
            Commit commit = table.newCommit();
            try (TableWriter writer = table.newWriter()) {
                writer.write(rows(table).add("rope", 9).build());
                writer.write(rows(table).add("tent", null).build().withKind(RowKind.DELETE));
                commit.add(writer.prepareCommit());
            }
            commit.commit();

            try (BatchReader reader = table.newScan().read()) {
                System.out.println(reader.toRows());
            }
            System.out.println(sum(table.newScan().select("count").filter(Predicate.greater("count", 1))));

            catalog.dropTable(name);
        }
    }

    private static BatchBuilder rows(Table table) {
        return new BatchBuilder(table.schema().columns());
    }

    /** The fast way to read: split by split, on any threads, straight from the vectors. */
    private static long sum(Scan scan) {
        long sum = 0;
        for (Split split : scan.plan()) {
            try (BatchReader reader = scan.read(split)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    LongVector counts = (LongVector) batch.column(0);
                    for (int row = 0; row < batch.rowCount(); row++) {
                        sum += counts.isNull(row) ? 0 : counts.get(row);
                    }
                }
            }
        }
        return sum;
    }
}
