package io.tarn.internal.avro;

import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroSchema.Kind;
import io.tarn.storage.InputFile;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The types of an Avro file from any writer, with the meaning that Avro gives them. */
final class AvroTypes {
    /** Named types can multiply in a short schema. */
    private static final int MAX_TYPES = 100_000;

    private int count;

    private AvroTypes() {}

    static RowType columnsOf(InputFile file) {
        return ofRecords(file, schema -> (RowType) ofColumn("", schema));
    }

    static DataType ofColumn(String column, AvroSchema schema) {
        return new AvroTypes().of(column, schema);
    }

    /** Works on the schema of a file's records, and closes the file. */
    static <T> T ofRecords(InputFile file, Function<AvroSchema, T> work) {
        try (file) {
            return work.apply(AvroSchema.parseRecord(new AvroBlocks(file).schemaJson()));
        } catch (IllegalArgumentException e) {
            throw TarnException.corruptFile(file.location(), String.valueOf(e.getMessage()), e);
        }
    }

    private DataType of(String column, AvroSchema schema) {
        if (++count > MAX_TYPES) {
            throw new IllegalArgumentException("its schema has more than " + MAX_TYPES + " fields");
        }
        if (schema.logicalType.equals("decimal")
                && schema.scale >= 0
                && schema.scale <= schema.precision
                && schema.precision <= ScalarType.MAX_DECIMAL_DIGITS) {
            return DataTypes.decimal((int) schema.precision, (int) schema.scale);
        }
        return switch (schema.kind) {
            case BOOLEAN -> DataTypes.BOOLEAN;
            case INT, LONG -> integer(column, schema);
            case FLOAT -> DataTypes.FLOAT;
            case DOUBLE -> DataTypes.DOUBLE;
            case STRING, ENUM -> DataTypes.STRING;
            case BYTES, FIXED -> DataTypes.BYTES;
            case ARRAY ->
                schema.logicalType.equals("map") && schema.item().children.length == 2
                        ? DataTypes.map(of(column, schema.item().children[0]), of(column, schema.item().children[1]))
                        : DataTypes.array(of(column, schema.item()));
            case MAP -> DataTypes.map(DataTypes.STRING, of(column, schema.children[0]));
            case RECORD ->
                RowType.of(IntStream.range(0, schema.children.length)
                        .mapToObj(i -> Field.of(
                                schema.names.get(i),
                                of(column.isEmpty() ? schema.names.get(i) : column, schema.children[i])))
                        .toList());
            case UNION, NULL -> {
                List<AvroSchema> branches = Stream.of(schema.children)
                        .filter(branch -> branch.kind != Kind.NULL)
                        .toList();
                if (branches.size() != 1) {
                    throw unsupported(column, "has no single type");
                }
                yield of(column, branches.get(0));
            }
        };
    }

    private static DataType integer(String column, AvroSchema schema) {
        return switch (schema.logicalType) {
            case "" -> schema.kind == Kind.INT ? DataTypes.INT : DataTypes.BIGINT;
            case "date" -> DataTypes.DATE;
            case "time-millis" -> DataTypes.time(3);
            case "timestamp-millis" -> DataTypes.timestampLtz(3);
            case "timestamp-micros" -> DataTypes.timestampLtz(6);
            case "local-timestamp-millis" -> DataTypes.timestamp(3);
            case "local-timestamp-micros" -> DataTypes.timestamp(6);
            default -> throw unsupported(column, "has the Avro type " + schema.logicalType);
        };
    }

    private static TarnException unsupported(String column, String problem) {
        return TarnException.unsupported(
                "The column " + column + " " + problem + ", which Tarn cannot load. Convert it first.");
    }
}
