package io.tarn.internal.mosaic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.MapType;
import io.tarn.types.ScalarType;
import java.util.List;
import java.util.Optional;

/** Types as the schema block spells them. */
final class TypeDescriptors {
    private static final int MAX_DEPTH = 100;

    /** By their ids. */
    private enum Tag {
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        FLOAT,
        DOUBLE,
        DATE,
        CHAR,
        VARCHAR,
        STRING,
        BINARY,
        VARBINARY,
        BYTES,
        DECIMAL,
        TIME,
        TIMESTAMP,
        TIMESTAMP_LTZ,
        ARRAY,
        MAP
    }

    private static final List<Tag> TAGS = List.of(Tag.values());

    private TypeDescriptors() {}

    static Optional<String> objectionTo(DataType type) {
        if (type instanceof ArrayType array) {
            return objectionTo(array.element());
        }
        if (type instanceof MapType map) {
            return map.key() instanceof ScalarType
                    ? objectionTo(map.value())
                    : Optional.of("the keys of their maps cannot be of type "
                            + map.key().kind());
        }
        return type instanceof ScalarType ? Optional.empty() : Optional.of("they have no " + type.kind() + " type");
    }

    static void write(DataType type, Output out) {
        Tag tag = type.notNull().equals(DataTypes.STRING.notNull())
                ? Tag.STRING
                : type.notNull().equals(DataTypes.BYTES.notNull())
                        ? Tag.BYTES
                        : Tag.valueOf(type.kind().name());
        out.putByte(TAGS.indexOf(tag));
        out.putByte(type.nullable() ? 1 : 0);
        switch (tag) {
            case CHAR, VARCHAR, BINARY, VARBINARY, TIME, TIMESTAMP -> out.putVarint(((ScalarType) type).precision());
            case DECIMAL -> {
                out.putVarint(((ScalarType) type).precision());
                out.putVarint(((ScalarType) type).scale());
            }
            case TIMESTAMP_LTZ -> {
                out.putVarint(((ScalarType) type).precision());
                putName("UTC", out);
            }
            case ARRAY -> {
                putName("item", out);
                write(((ArrayType) type).element(), out);
            }
            case MAP -> {
                putName("entries", out);
                putName("key", out);
                write(((MapType) type).key().notNull(), out);
                putName("value", out);
                write(((MapType) type).value(), out);
            }
            default -> {}
        }
    }

    private static void putName(String name, Output out) {
        out.putSized(name.getBytes(UTF_8), 0, name.length());
    }

    static DataType read(Input in) {
        try {
            return read(in, 0);
        } catch (TarnException e) {
            throw ReadFailure.corrupt("a type's length, precision or scale is out of range");
        }
    }

    private static DataType read(Input in, int depth) {
        if (depth > MAX_DEPTH) {
            throw new ReadFailure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a column is nested more than " + MAX_DEPTH + " deep. Write it again with less nesting");
        }
        int id = in.readByte();
        if (id >= TAGS.size()) {
            throw new ReadFailure(
                    ErrorCode.UNSUPPORTED, "a column has the unknown type " + id + ". Write the file again without it");
        }
        boolean nullable = in.readByte() != 0;
        DataType type = switch (TAGS.get(id)) {
            case BOOLEAN -> DataTypes.BOOLEAN;
            case TINYINT -> DataTypes.TINYINT;
            case SMALLINT -> DataTypes.SMALLINT;
            case INT -> DataTypes.INT;
            case BIGINT -> DataTypes.BIGINT;
            case FLOAT -> DataTypes.FLOAT;
            case DOUBLE -> DataTypes.DOUBLE;
            case DATE -> DataTypes.DATE;
            case CHAR -> DataTypes.character(parameter(in));
            case VARCHAR -> DataTypes.varchar(parameter(in));
            case STRING -> DataTypes.STRING;
            case BINARY -> DataTypes.binary(parameter(in));
            case VARBINARY -> DataTypes.varbinary(parameter(in));
            case BYTES -> DataTypes.BYTES;
            case DECIMAL -> DataTypes.decimal(parameter(in), parameter(in));
            case TIME -> DataTypes.time(parameter(in));
            case TIMESTAMP -> DataTypes.timestamp(parameter(in));
            case TIMESTAMP_LTZ -> {
                int precision = parameter(in);
                // Values are instants, whatever zone the file suggests for showing them.
                skipName(in);
                yield DataTypes.timestampLtz(precision);
            }
            case ARRAY -> DataTypes.array(readChild(in, depth));
            case MAP -> {
                skipName(in);
                yield DataTypes.map(readChild(in, depth), readChild(in, depth));
            }
        };
        return type.withNullable(nullable);
    }

    private static DataType readChild(Input in, int depth) {
        skipName(in);
        return read(in, depth + 1);
    }

    private static void skipName(Input in) {
        in.skip(in.readVarint());
    }

    private static int parameter(Input in) {
        return in.readUpTo(Integer.MAX_VALUE, "a type's parameter");
    }
}
