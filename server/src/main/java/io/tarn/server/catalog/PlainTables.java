package io.tarn.server.catalog;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.schema.SchemaEditor;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Objects;

/** The schemas of tables that are only a directory: format tables, object tables, and those of other systems. */
final class PlainTables {
    private static final String OBJECT_TABLE = "object-table";
    private static final List<String> TYPES = List.of("format-table", OBJECT_TABLE, "lance-table", "iceberg-table");
    private static final RowType OBJECT_COLUMNS = RowType.of(
            Field.of("path", DataTypes.STRING.notNull()),
            Field.of("name", DataTypes.STRING.notNull()),
            Field.of("length", DataTypes.BIGINT.notNull()),
            Field.of("mtime", DataTypes.BIGINT.notNull()),
            Field.of("atime", DataTypes.BIGINT.notNull()),
            Field.of("owner", DataTypes.STRING));

    private PlainTables() {}

    static TableSchema first(String type, TableDefinition definition) {
        if (!TYPES.contains(type)) {
            throw TarnException.invalidArgument(
                    "There is no table type '" + type + "'." + Suggestions.hint(type, TYPES));
        }
        if (type.equals(OBJECT_TABLE)) {
            return SchemaFactory.create(
                    new TableDefinition(
                            OBJECT_COLUMNS, List.of(), List.of(), definition.options(), definition.comment()),
                    0);
        }
        TableSchema schema = SchemaFactory.create(definition, 0);
        if (type.equals("format-table") && schema.hasPrimaryKey()) {
            throw TarnException.invalidArgument(
                    "A format table cannot have a primary key. Leave it out, or create a Paimon table.");
        }
        return schema;
    }

    static TableSchema altered(String type, TableSchema schema, List<SchemaChange> changes) {
        TableSchema altered = SchemaEditor.apply(schema, changes, 0);
        if (!Objects.equals(altered.options().get("type"), schema.options().get("type"))
                || (type.equals(OBJECT_TABLE) && !altered.columns().equals(schema.columns()))) {
            throw TarnException.invalidArgument(
                    "A table's type cannot change, and neither can the columns of an object table.");
        }
        return altered;
    }
}
