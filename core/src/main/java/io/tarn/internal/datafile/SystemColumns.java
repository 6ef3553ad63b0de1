package io.tarn.internal.datafile;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.internal.format.ReadRequest;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;

/** The columns that a primary-key table's files hold before the table's own. */
public final class SystemColumns {
    public static final Field SEQUENCE =
            Field.of(Integer.MAX_VALUE - 1, "_SEQUENCE_NUMBER", DataTypes.BIGINT.notNull());
    public static final Field KIND = Field.of(Integer.MAX_VALUE - 2, "_VALUE_KIND", DataTypes.TINYINT.notNull());

    private static final int FIRST_KEY_ID = Integer.MAX_VALUE / 2;

    private SystemColumns() {}

    /** A record is a version of a key: its sequence number, then the table's columns. Its kind is in the batch. */
    public static RowType recordType(RowType columns) {
        List<Field> fields = new ArrayList<>(List.of(SEQUENCE));
        fields.addAll(columns.fields());
        return RowType.of(fields);
    }

    /** A batch that was read with {@link #KIND} after some columns, as a batch of those columns with kinds. */
    public static Batch withLastAsKinds(RowType columns, Batch batch) {
        int count = columns.size();
        return new Batch(columns, batch.rowCount(), batch.columns().subList(0, count), (IntVector) batch.column(count));
    }

    static boolean includes(Field field) {
        return field.id() >= FIRST_KEY_ID || field.name().equals(ReadRequest.POSITION.name());
    }

    static Field keyCopy(Field key) {
        return Field.of(FIRST_KEY_ID + key.id(), "_KEY_" + key.name(), key.type());
    }
}
