package io.tarn.sql.arrow;

import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The Arrow types that {@link ColumnEncoder} writes. Decimals of up to 18 digits take 64 bits, as they do in Tarn and
 * in DuckDB. Arrow's format has such decimals, but its Java library has no vector for them.
 */
enum ArrowTypes {
    /** What the consumer is told. */
    DECLARED,
    /** What Java's vectors hold the same bytes as: narrow decimals are integers. */
    HELD;

    /** Columns are named by position, and a last one of nulls lets a stream of no columns count rows. */
    Schema schema(RowType columns) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            fields.add(field(ScanStream.columnName(i), columns.typeAt(i), true));
        }
        fields.add(Field.nullable("nothing", ArrowType.Null.INSTANCE));
        return new Schema(fields);
    }

    private Field field(String name, DataType type, boolean nullable) {
        List<Field> children = new ArrayList<>();
        if (type instanceof RowType row) {
            row.fields().forEach(member -> children.add(field(member.name(), member.type(), true)));
        } else if (type instanceof ArrayType array) {
            children.add(field("item", array.element(), true));
        } else if (type.layout() == Layout.LIST) {
            List<DataType> entry = type.children().get(0).children();
            children.add(new Field(
                    "entries",
                    FieldType.notNullable(ArrowType.Struct.INSTANCE),
                    List.of(field("key", entry.get(0), false), field("value", entry.get(1), true))));
        }
        return new Field(name, new FieldType(nullable, arrowType(type), null), children);
    }

    private ArrowType arrowType(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT -> new ArrowType.Int(8, true);
            case SMALLINT -> new ArrowType.Int(16, true);
            case INT -> new ArrowType.Int(32, true);
            case BIGINT -> new ArrowType.Int(64, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> decimal((ScalarType) type);
            case CHAR, VARCHAR -> ArrowType.Utf8.INSTANCE;
            case BINARY, VARBINARY -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, 64);
            case TIMESTAMP, TIMESTAMP_LTZ ->
                new ArrowType.Timestamp(
                        type.layout() == Layout.WIDE ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND,
                        type.kind() == TypeKind.TIMESTAMP ? null : "UTC");
            case ARRAY -> ArrowType.List.INSTANCE;
            case MAP, MULTISET -> new ArrowType.Map(false);
            case ROW -> ArrowType.Struct.INSTANCE;
        };
    }

    private ArrowType decimal(ScalarType type) {
        if (type.layout() == Layout.WIDE) {
            return new ArrowType.Decimal(type.precision(), type.scale(), 128);
        }
        return this == DECLARED
                ? new ArrowType.Decimal(type.precision(), type.scale(), 64)
                : new ArrowType.Int(64, true);
    }
}
