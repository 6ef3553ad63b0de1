package io.tarn.internal.compaction;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.internal.datafile.StoredRows;
import io.tarn.internal.deletion.DeletionVectors;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.merge.BucketReader;
import io.tarn.internal.merge.Retractions;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.write.StoredRowWriter;
import io.tarn.schema.TableSchema;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.ScratchDirectory;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A stable sort in bounded memory. It is a scratch primary-key table, which already spills and merges: each row's
 * number ends its key, so that no two are equal.
 */
final class ExternalSort implements AutoCloseable {
    private static final Map<String, String> OPTIONS =
            Map.of("bucket", "1", "data-file.thin-mode", "true", "metadata.stats-mode", "none");

    private final ScratchDirectory scratch = new ScratchDirectory();
    private final RowType type;
    private final TableStore store;
    private final StoredRowWriter writer;
    private long rowCount;

    /** For the rows of a table, by keys of the given types that hold no null. */
    ExternalSort(TableStore table, List<DataType> keyTypes) {
        type = table.schema().columns();
        List<Field> fields = new ArrayList<>();
        type.fields().forEach(field -> fields.add(Field.of(field.id(), "value" + fields.size(), field.type())));
        int id = table.schema().highestFieldId();
        for (DataType keyType : keyTypes) {
            fields.add(Field.of(++id, "key" + fields.size(), keyType.notNull()));
        }
        fields.add(Field.of(++id, "number", DataTypes.BIGINT.notNull()));
        RowType stored = RowType.of(fields);
        TableSchema schema = new TableSchema(
                0, stored, id, stored.names().subList(type.size(), stored.size()), List.of(), OPTIONS, null, 0);
        Environment local = new Environment(
                new LocalStorage(),
                table.workers(),
                table.memory(),
                table.environment().clock());
        Location root = Location.of(scratch.newFile());
        store = TableStore.open(table.name(), root, new SchemaStore(local.storage(), root), schema, local);
        writer = new StoredRowWriter(store, new LiveFiles(store, null), partition -> 1);
    }

    void add(Batch rows, List<Vector> keys) {
        long[] numbers = new long[rows.rowCount()];
        Arrays.setAll(numbers, row -> rowCount + row);
        rowCount += numbers.length;
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.addAll(keys);
        columns.add(new LongVector(numbers.length, numbers, null));
        writer.write(new Batch(store.schema().columns(), numbers.length, columns));
    }

    BatchReader sorted() {
        RowType values = RowType.of(store.schema().columns().fields().subList(0, type.size()));
        return new BucketReader(new StoredRows(store, DeletionVectors.NONE), values, Filter.ALL, Retractions.DROP)
                .read(writer.finish())
                .map(batch -> new Batch(type, batch.rowCount(), batch.columns()));
    }

    @Override
    public void close() {
        try (scratch) {
            writer.close();
        }
    }
}
