package io.tarn.spark.types;

import io.tarn.data.Batch;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.ColumnDefault;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Maps a table's columns, with their comments and defaults, in both directions. */
public final class SparkColumns {
    private SparkColumns() {}

    public static Column[] of(RowType columns) {
        return columns.fields().stream()
                .map(field -> Column.create(
                        field.name(),
                        SparkTypes.declared(field.type()),
                        field.type().nullable(),
                        field.description(),
                        defaultOf(field),
                        metadataOf(field)))
                .toArray(Column[]::new);
    }

    /**
     * Spark 4.0 plans a write of text with a length twice. Unless the column has metadata, its second projection inherits
     * the length from the first, and beside a nested column the plan then no longer matches the table.
     */
    private static @Nullable String metadataOf(Field field) {
        return CharVarcharUtils.hasCharVarchar(SparkTypes.declared(field.type()))
                ? "{\"tarn.has-length\": true}"
                : null;
    }

    /** A default of a nested type is left out, so that the table can still be read. */
    private static @Nullable ColumnDefaultValue defaultOf(Field field) {
        ColumnDefault stored = field.type() instanceof ScalarType ? ColumnDefault.of(field) : null;
        if (stored == null) {
            return null;
        }
        org.apache.spark.sql.types.DataType type = SparkTypes.of(field.type());
        Object value = BatchColumns.rowsOf(new Batch(RowType.of(field), 1, List.of(stored.repeat(1))))[0].get(0, type);
        return new ColumnDefaultValue(new Literal(value, type).sql(), new LiteralValue<>(value, type));
    }

    public static Field toTarn(
            String name,
            org.apache.spark.sql.types.DataType type,
            boolean nullable,
            @Nullable String comment,
            @Nullable ColumnDefaultValue value) {
        Field field = new Field(Field.NO_ID, name, SparkTypes.toTarn(type).withNullable(nullable), comment, null);
        return value == null
                ? field
                : new Field(Field.NO_ID, name, field.type(), comment, storedDefault(field, value.getSql()));
    }

    /** The text that a table keeps for a default in Spark's SQL; null for NULL. */
    public static @Nullable String storedDefault(Field column, String sql) {
        Expression parsed = new CatalystSqlParser().parseExpression(sql);
        if (!(parsed instanceof Literal)) {
            throw TarnException.unsupported("The default of column '" + column.name() + "' must be a literal, not "
                    + sql + ". Compute the value in the INSERT.");
        }
        Expression value = new Cast(
                parsed, SparkTypes.of(column.type()), Option.apply(SQLConf.get().sessionLocalTimeZone()));
        // A table reads the text of an instant in the zone of the process.
        Object text = new Cast(
                        value,
                        SparkTypes.of(DataTypes.STRING),
                        Option.apply(ZoneId.systemDefault().getId()))
                .eval(null);
        if (text == null) {
            return null;
        }
        return column.type().kind().isText() ? "'" + text + "'" : text.toString();
    }
}
