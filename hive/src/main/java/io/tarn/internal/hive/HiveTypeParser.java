package io.tarn.internal.hive;

import io.tarn.error.TarnException;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** Reads the types of Hive's columns. */
final class HiveTypeParser {
    private static final int MAX_DEPTH = 100;

    private final FieldSchema column;
    private final String text;
    private final int timestampDigits;
    private int at;

    private HiveTypeParser(FieldSchema column, int timestampDigits) {
        this.timestampDigits = timestampDigits;
        this.column = column;
        text = column.getType();
    }

    /** Hive does not say how many digits a timestamp has. */
    static RowType columns(List<FieldSchema> columns, int timestampDigits) {
        return SchemaFactory.numbered(RowType.of(columns.stream()
                .map(column -> new Field(
                        Field.NO_ID,
                        column.getName(),
                        new HiveTypeParser(column, timestampDigits).type(0),
                        column.getComment(),
                        null))
                .toList()));
    }

    private DataType type(int depth) {
        if (depth > MAX_DEPTH) {
            throw unknown();
        }
        return switch (HiveNames.fold(word("<>(),"))) {
            case "boolean" -> DataTypes.BOOLEAN;
            case "tinyint" -> DataTypes.TINYINT;
            case "smallint" -> DataTypes.SMALLINT;
            case "int" -> DataTypes.INT;
            case "bigint" -> DataTypes.BIGINT;
            case "float" -> DataTypes.FLOAT;
            case "double" -> DataTypes.DOUBLE;
            case "string" -> DataTypes.STRING;
            case "binary" -> DataTypes.BYTES;
            case "date" -> DataTypes.DATE;
            case "timestamp" -> DataTypes.timestamp(timestampDigits);
            case HiveTypes.LOCAL_TIMESTAMP -> DataTypes.timestampLtz(timestampDigits);
            case "char" -> closed(')', DataTypes.character(numberAfter('(')));
            case "varchar" -> closed(')', DataTypes.varchar(numberAfter('(')));
            case "decimal" ->
                isAt('(')
                        ? closed(')', DataTypes.decimal(numberAfter('('), isAt(',') ? numberAfter(',') : 0))
                        : DataTypes.decimal(10, 0);
            case "array" -> closed('>', DataTypes.array(typeAfter('<', depth)));
            case "map" -> closed('>', DataTypes.map(typeAfter('<', depth), typeAfter(',', depth)));
            case "struct" -> closed('>', struct(depth));
            default -> throw unknown();
        };
    }

    private RowType struct(int depth) {
        List<Field> fields = new ArrayList<>();
        do {
            expect(fields.isEmpty() ? '<' : ',');
            fields.add(Field.of(word(":").replace("`", ""), typeAfter(':', depth)));
        } while (isAt(','));
        return RowType.of(fields);
    }

    private DataType typeAfter(char mark, int depth) {
        expect(mark);
        return type(depth + 1);
    }

    private int numberAfter(char mark) {
        expect(mark);
        String digits = word(",)");
        if (!digits.matches("\\d{1,9}")) {
            throw unknown();
        }
        return Integer.parseInt(digits);
    }

    private DataType closed(char mark, DataType type) {
        expect(mark);
        return type;
    }

    private String word(String ends) {
        int start = at;
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at).strip();
    }

    private boolean isAt(char mark) {
        return at < text.length() && text.charAt(at) == mark;
    }

    private void expect(char mark) {
        if (!isAt(mark)) {
            throw unknown();
        }
        at++;
    }

    private TarnException unknown() {
        return TarnException.unsupported("The column '" + column.getName() + "' has the Hive type " + text
                + ", which Tarn lacks. Cast it to another.");
    }
}
