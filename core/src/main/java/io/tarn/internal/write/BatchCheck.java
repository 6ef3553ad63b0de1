package io.tarn.internal.write;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Units;
import io.tarn.data.Vector;
import io.tarn.data.WideVector;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Refuses a batch that does not fit its table, before any of it is written. */
public final class BatchCheck {
    private final TableName name;
    private final TableSchema schema;
    private @Nullable RowType checkedType;

    public BatchCheck(TableName name, TableSchema schema) {
        this.name = name;
        this.schema = schema;
    }

    /** Errors number rows from {@code rowsBefore + 1}. */
    public void check(Batch batch, long rowsBefore) {
        RowType columns = schema.columns();
        if (!batch.type().equals(checkedType)) {
            if (!batch.type().names().equals(columns.names()) || !holdsSameValues(batch.type(), columns)) {
                throw TarnException.invalidArgument("Cannot write a batch of " + batch.type() + " to " + name
                        + ". Build it with the table's own columns: " + columns + ".");
            }
            checkedType = batch.type();
        }
        for (int i = 0; i < columns.size(); i++) {
            Fault fault = find(columns.typeAt(i), batch.column(i), null);
            if (fault != null) {
                throw refuse(
                        rowsBefore + fault.row(), "column " + columns.field(i).name() + " " + fault.problem());
            }
        }
    }

    private TarnException refuse(long row, String problem) {
        return TarnException.invalidData("Cannot write row " + (row + 1) + " to " + name + ": " + problem + ".");
    }

    /** Whether two types differ at most in names and nullability. */
    public static boolean holdsSameValues(DataType a, DataType b) {
        if (a instanceof ScalarType) {
            return a.notNull().equals(b.notNull());
        }
        List<DataType> childrenOfA = a.children();
        List<DataType> childrenOfB = b.children();
        return a.kind() == b.kind()
                && childrenOfA.size() == childrenOfB.size()
                && IntStream.range(0, childrenOfA.size())
                        .allMatch(i -> holdsSameValues(childrenOfA.get(i), childrenOfB.get(i)));
    }

    private record Fault(int row, String problem) {}

    private static @Nullable Fault find(DataType type, Vector values, @Nullable Vector parent) {
        if (!type.nullable() && values.nulls() != null) {
            for (int row = 0; row < values.size(); row++) {
                if (values.isNull(row) && (parent == null || !parent.isNull(row))) {
                    return new Fault(row, "holds a null where its type is " + type + ". Give it a value");
                }
            }
        }
        if (values instanceof RowVector rows) {
            List<DataType> fields = type.children();
            Fault fault = null;
            for (int i = 0; i < fields.size() && fault == null; i++) {
                fault = find(fields.get(i), rows.field(i), rows);
            }
            return fault;
        }
        if (values instanceof ListVector lists) {
            Fault fault = find(type.children().get(0), lists.elements(), null);
            return fault == null ? null : new Fault(rowHolding(lists, fault.row()), fault.problem());
        }
        ScalarType scalar = (ScalarType) type;
        int row = values instanceof BytesVector bytes ? firstTooLong(scalar, bytes) : firstOutOfRange(scalar, values);
        return row < 0
                ? null
                : new Fault(row, "holds a value too large for " + type.withNullable(true) + ". Use a wider type");
    }

    private static int rowHolding(ListVector lists, int element) {
        int row = 0;
        while (lists.offsets()[row + 1] <= element) {
            row++;
        }
        return row;
    }

    private static int firstTooLong(ScalarType type, BytesVector values) {
        int limit = type.precision();
        if (limit == ScalarType.UNBOUNDED) {
            return -1;
        }
        for (int row = 0; row < values.size(); row++) {
            if (BytesVector.lengthOf(values.spanAt(row)) > limit
                    && !values.isNull(row)
                    && (type.kind().isBinary()
                            || values.getString(row).codePoints().count() > limit)) {
                return row;
            }
        }
        return -1;
    }

    /** Only types that are narrower than their layout can be out of range, and files would cut such values short. */
    private static int firstOutOfRange(ScalarType type, Vector values) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, TIME, DECIMAL -> {
                if (values instanceof WideVector wide) {
                    yield firstOutOfRange(wide, Units.max(type));
                }
                long min = Units.min(type).longValue();
                long max = Units.max(type).longValue();
                for (int row = 0; row < values.size(); row++) {
                    long value = values instanceof IntVector ints ? ints.get(row) : ((LongVector) values).get(row);
                    if ((value < min || value > max) && !values.isNull(row)) {
                        yield row;
                    }
                }
                yield -1;
            }
            default -> -1;
        };
    }

    private static int firstOutOfRange(WideVector decimals, BigInteger max) {
        long safeHigh = max.shiftRight(64).longValue();
        for (int row = 0; row < decimals.size(); row++) {
            long high = decimals.high()[row];
            boolean isSafe = high == decimals.low()[row] >> 63 || (high < safeHigh && high >= -safeHigh);
            if (!isSafe
                    && !decimals.isNull(row)
                    && decimals.getBigInteger(row).abs().compareTo(max) > 0) {
                return row;
            }
        }
        return -1;
    }
}
