package io.tarn.internal.datafile;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The physical columns of a table's data files, and the statistics kept of them. Immutable. */
final class FileLayout {
    final RowType fileType;
    final RowType keyType;
    /** Where the key columns are in a record. */
    final int[] keyColumns;

    final Map<Integer, Integer> copies = new HashMap<>();
    final StatsEncoder keyStats;
    final StatsEncoder valueStats;
    /** Absent if the statistics cover every column. */
    final @Nullable List<String> valueStatsColumns;

    FileLayout(TableSchema schema) {
        RowType columns = schema.columns();
        RowType records = schema.hasPrimaryKey() ? SystemColumns.recordType(columns) : columns;
        keyType = schema.keyType();
        keyColumns = records.indexesOf(schema.trimmedKey());
        List<Field> fields = new ArrayList<>();
        if (!DataFileOptions.THIN_MODE.get(schema.options())) {
            for (int i = 0; i < keyColumns.length; i++) {
                fields.add(SystemColumns.keyCopy(keyType.field(i)));
                copies.put(i, keyColumns.length + 1 + keyColumns[i]);
            }
        }
        fields.addAll(records.fields());
        if (isKeyed()) {
            fields.add(recordStart() + 1, SystemColumns.KIND);
        }
        fileType = RowType.of(fields);
        keyStats = new StatsEncoder(fileType, keyType, Collections.nCopies(keyType.size(), StatsMode.FOR_KEYS));
        valueStats = new StatsEncoder(fileType, columns, StatsMode.ofColumns(schema));
        List<String> covered = valueStats.coveredColumns();
        valueStatsColumns = covered.size() == columns.size() ? null : covered;
    }

    boolean isKeyed() {
        return keyColumns.length > 0;
    }

    /** Where a record's first column, the sequence number, is in a file. */
    int recordStart() {
        return copies.size();
    }

    Batch toFile(Batch records) {
        List<Vector> columns = new ArrayList<>(fileType.size());
        for (int i = 0; i < copies.size(); i++) {
            columns.add(records.column(keyColumns[i]));
        }
        columns.addAll(records.columns());
        if (isKeyed()) {
            columns.add(recordStart() + 1, records.kindsOrInserts());
        }
        return new Batch(fileType, records.rowCount(), columns);
    }

    BinaryRow keyOf(Batch records, int row) {
        return BinaryRow.of(keyType, records.columns(keyColumns), row);
    }
}
