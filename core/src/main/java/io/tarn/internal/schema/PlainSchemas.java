package io.tarn.internal.schema;

import io.tarn.error.TarnException;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Objects;

/** What any client's schema of a format or object table must be like. */
public final class PlainSchemas {
    /** The option that names a directory outside the catalog's care. */
    public static final String PATH = "path";

    public static final RowType OBJECT_COLUMNS = SchemaFactory.numbered(RowType.of(
            Field.of("path", DataTypes.STRING.notNull()),
            Field.of("name", DataTypes.STRING.notNull()),
            Field.of("length", DataTypes.BIGINT.notNull()),
            Field.of("mtime", DataTypes.BIGINT.notNull()),
            Field.of("atime", DataTypes.BIGINT.notNull()),
            Field.of("owner", DataTypes.STRING)));

    private PlainSchemas() {}

    public static TableSchema first(TableDefinition definition, long timeMillis) {
        TableType type = TableType.of(definition.options());
        TableSchema schema =
                SchemaFactory.create(type == TableType.OBJECT ? withObjectColumns(definition) : definition, timeMillis);
        if (type.isPlain() && schema.hasPrimaryKey()) {
            throw TarnException.invalidArgument("A table of the type '" + type.value()
                    + "' cannot have a primary key. Leave it out, or create an ordinary table.");
        }
        if (type == TableType.OBJECT && !schema.partitionKeys().isEmpty()) {
            throw TarnException.invalidArgument(
                    "An object table cannot be partitioned. Filter on a prefix of its column 'path' instead.");
        }
        return schema;
    }

    private static TableDefinition withObjectColumns(TableDefinition given) {
        if (given.columns().size() > 0 && !given.columns().names().equals(OBJECT_COLUMNS.names())) {
            throw TarnException.invalidArgument(
                    "An object table always has the columns " + OBJECT_COLUMNS.names() + ". Create it without any.");
        }
        return new TableDefinition(
                OBJECT_COLUMNS, given.primaryKey(), given.partitionKeys(), given.options(), given.comment());
    }

    public static TableSchema altered(TableSchema schema, List<SchemaChange> changes, long timeMillis) {
        TableSchema altered = SchemaEditor.apply(schema, changes, timeMillis);
        if (!Objects.equals(
                        altered.options().get(TableType.KEY), schema.options().get(TableType.KEY))
                || (TableType.of(schema.options()) == TableType.OBJECT
                        && !altered.columns().equals(schema.columns()))) {
            throw TarnException.invalidArgument(
                    "A table's type cannot change, and neither can the columns of an object table.");
        }
        return altered;
    }
}
