package io.tarn.operation;

import io.tarn.data.Batch;
import io.tarn.data.RowBuilder;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.lookup.HashedRows;
import io.tarn.internal.lookup.RowCoding;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.schema.TableSchema;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;

/**
 * An update or delete by an engine that cannot hand back what the change needs of the old rows. It hands back values that
 * tell them apart, and they are found again in the change's snapshot. One instance must get all rows. For one thread.
 */
public final class ChangeByValue implements AutoCloseable {
    private final Table table;
    private final RowChange change;
    private final RowType knownType;
    private final RowType assignedType;
    private final HashedRows given;
    private long unmatched;

    /** @param assigned the columns that an update sets; none for a delete */
    public ChangeByValue(Table table, RowChange change, List<String> assigned) {
        this.table = table;
        this.change = change;
        knownType = table.schema().columns().select(identifyingColumns(table.schema(), assigned));
        assignedType = table.schema().columns().select(assigned);
        given = new HashedRows(knownType, MemoryBudget.ofProcess().hashIndexBytes());
    }

    /** The primary key, or else every column that keeps its value. */
    public static List<String> identifyingColumns(TableSchema schema, List<String> assigned) {
        return schema.hasPrimaryKey()
                ? schema.primaryKey()
                : schema.columns().names().stream()
                        .filter(column -> !assigned.contains(column))
                        .toList();
    }

    /** Takes rows with the {@link #identifyingColumns} and the new values. */
    public void add(Batch rows) {
        List<Vector> values = columnsOf(rows, assignedType).columns();
        List<byte[]> packed = new ArrayList<>();
        AvroEncoder out = new AvroEncoder(64);
        for (int row = 0; row < rows.rowCount(); row++) {
            out.clear();
            for (Vector column : values) {
                RowCoding.write(column, row, out);
            }
            packed.add(out.toBytes());
        }
        given.add(columnsOf(rows, knownType), packed);
        unmatched += rows.rowCount();
    }

    /** Reads the snapshot, once all rows are added, and changes those that match. */
    public void writeTo(RowChangeWriter writer) {
        if (unmatched == 0) {
            return;
        }
        given.seal();
        change.scan().read().drainTo(stored -> changeMatches(stored, writer));
        if (unmatched > 0) {
            throw refusal(unmatched + " of the rows to change were altered on their way, and match no stored row.");
        }
    }

    private void changeMatches(Batch stored, RowChangeWriter writer) {
        Batch known = columnsOf(stored, knownType);
        HashedRows.Finder finder = given.newFinder();
        RowBuilder values = (RowBuilder) VectorBuilder.of(assignedType);
        int[] matches = new int[stored.rowCount()];
        int count = 0;
        for (int row = 0; row < stored.rowCount(); row++) {
            byte[] packed = finder.take(known, row);
            if (packed != null) {
                RowCoding.readFields(new AvroDecoder(packed), values);
                matches[count++] = row;
            } else if (assignedType.size() > 0 && finder.wasKnown()) {
                throw refusal("only some of the rows that differ in nothing but " + assignedType.names()
                        + " are to change, and the engine does not say which.");
            }
        }
        unmatched -= count;
        Batch before = stored.take(matches, 0, count, null);
        if (assignedType.size() == 0) {
            writer.delete(before);
        } else {
            writer.update(before, new Batch(assignedType, count, ((RowVector) values.build()).fields()));
        }
    }

    private static Batch columnsOf(Batch rows, RowType type) {
        return rows.select(rows.type().indexesOf(type.names()));
    }

    private TarnException refusal(String reason) {
        return TarnException.unsupported(
                "Nothing was changed in " + table.name() + ": " + reason + " Run the statement with tarn sql.");
    }

    @Override
    public void close() {
        given.close();
    }
}
