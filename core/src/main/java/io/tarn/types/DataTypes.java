package io.tarn.types;

/** Makes types. All are nullable until {@link DataType#notNull()} is called. */
public final class DataTypes {
    public static final ScalarType BOOLEAN = scalar(TypeKind.BOOLEAN, 0);
    public static final ScalarType TINYINT = scalar(TypeKind.TINYINT, 0);
    public static final ScalarType SMALLINT = scalar(TypeKind.SMALLINT, 0);
    public static final ScalarType INT = scalar(TypeKind.INT, 0);
    public static final ScalarType BIGINT = scalar(TypeKind.BIGINT, 0);
    public static final ScalarType FLOAT = scalar(TypeKind.FLOAT, 0);
    public static final ScalarType DOUBLE = scalar(TypeKind.DOUBLE, 0);
    public static final ScalarType STRING = varchar(ScalarType.UNBOUNDED);
    public static final ScalarType BYTES = varbinary(ScalarType.UNBOUNDED);
    public static final ScalarType DATE = scalar(TypeKind.DATE, 0);

    private DataTypes() {}

    public static ScalarType decimal(int precision, int scale) {
        return new ScalarType(TypeKind.DECIMAL, precision, scale, true);
    }

    public static ScalarType character(int length) {
        return scalar(TypeKind.CHAR, length);
    }

    public static ScalarType varchar(int length) {
        return scalar(TypeKind.VARCHAR, length);
    }

    public static ScalarType binary(int length) {
        return scalar(TypeKind.BINARY, length);
    }

    public static ScalarType varbinary(int length) {
        return scalar(TypeKind.VARBINARY, length);
    }

    /** A time of day. The table format keeps milliseconds, whatever the precision. */
    public static ScalarType time(int precision) {
        return scalar(TypeKind.TIME, precision);
    }

    public static ScalarType timestamp(int precision) {
        return scalar(TypeKind.TIMESTAMP, precision);
    }

    /** An instant: TIMESTAMP WITH LOCAL TIME ZONE. */
    public static ScalarType timestampLtz(int precision) {
        return scalar(TypeKind.TIMESTAMP_LTZ, precision);
    }

    public static ArrayType array(DataType element) {
        return new ArrayType(element, true);
    }

    public static MapType map(DataType key, DataType value) {
        return new MapType(key, value, true);
    }

    public static MultisetType multiset(DataType element) {
        return new MultisetType(element, true);
    }

    public static RowType row(Field... fields) {
        return RowType.of(fields);
    }

    private static ScalarType scalar(TypeKind kind, int precision) {
        return new ScalarType(kind, precision, 0, true);
    }

    static String spell(String name, boolean nullable) {
        return nullable ? name : name + " NOT NULL";
    }
}
