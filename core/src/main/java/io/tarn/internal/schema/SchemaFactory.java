package io.tarn.internal.schema;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.ColumnDefault;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.MultisetType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a definition into a table's first schema, refusing what Tarn or Paimon could not use. */
public final class SchemaFactory {
    /** How deep ARRAY, MAP, MULTISET and ROW may lie within each other. */
    public static final int MAX_NESTING = 32;

    private static final String KEY_PREFIX = "_KEY_";
    private static final Set<String> RESERVED_NAMES =
            Set.of("_SEQUENCE_NUMBER", "_VALUE_KIND", "_LEVEL", "_ROW_ID", "rowkind");

    private int nextId;

    private SchemaFactory() {}

    public static TableSchema create(TableDefinition definition, long timeMillis) {
        Map<String, String> options = new LinkedHashMap<>(definition.options());
        List<String> primaryKey = keyColumns(definition.primaryKey(), "primary-key", options);
        List<String> partitionKeys = keyColumns(definition.partitionKeys(), "partition", options);
        checkColumns(definition.columns(), RowType.of());
        SchemaFactory ids = new SchemaFactory();
        List<Field> columns = new ArrayList<>();
        for (Field column : ids.number(definition.columns(), null, 0).fields()) {

            columns.add(
                    primaryKey.contains(column.name())
                            ? column.withType(column.type().notNull())
                            : column);
        }
        TableSchema schema = new TableSchema(
                0,
                RowType.of(columns),
                ids.nextId - 1,
                primaryKey,
                partitionKeys,
                options,
                definition.comment(),
                timeMillis);
        SchemaRules.check(schema);
        return schema;
    }

    /** Refuses bad names and nesting, and bad defaults unless they were among the {@code earlier} columns. */
    static void checkColumns(RowType columns, RowType earlier) {
        new SchemaFactory().number(columns, null, 0);
        Set<Field> accepted = new HashSet<>(earlier.fields());
        for (Field column : columns.fields()) {
            if (RESERVED_NAMES.contains(column.name()) || column.name().startsWith(KEY_PREFIX)) {
                throw TarnException.invalidArgument(
                        "The column name '" + column.name() + "' is reserved by the table format. Choose another.");
            }
            if (!accepted.contains(column)) {
                ColumnDefault.check(column);
                fieldsWithin(column.type())
                        .filter(field -> field.defaultValue() != null)
                        .findFirst()
                        .ifPresent(field -> {
                            throw TarnException.unsupported(
                                    "The field '" + field.name() + "' of column '" + column.name()
                                            + "' cannot have a default: writers apply only those of columns. Remove it.");
                        });
            }
        }
    }

    /** The same columns with ids from 0. */
    public static RowType numbered(RowType columns) {
        return new SchemaFactory().number(columns, null, 0);
    }

    /** A new field, with ids from {@code firstId}. */
    static Field numbered(Field field, int firstId) {
        SchemaFactory ids = new SchemaFactory();
        ids.nextId = firstId;
        return ids.number(RowType.of(field), null, 0).field(0);
    }

    /** A first schema as the successor of another. Its fields get new ids, so that no old file can pass for one of its own. */
    public static TableSchema replacing(TableSchema old, TableSchema first) {
        SchemaFactory ids = new SchemaFactory();
        ids.nextId = old.highestFieldId() + 1;
        RowType columns = ids.number(first.columns(), null, 0);
        return new TableSchema(
                old.id() + 1,
                columns,
                ids.nextId - 1,
                first.primaryKey(),
                first.partitionKeys(),
                first.options(),
                first.comment(),
                first.timeMillis());
    }

    static int highestId(RowType row) {
        return fieldsWithin(row).mapToInt(Field::id).max().orElseThrow();
    }

    private static Stream<Field> fieldsWithin(DataType type) {
        Stream<Field> own = type instanceof RowType row ? row.fields().stream() : Stream.empty();
        return Stream.concat(own, type.children().stream().flatMap(SchemaFactory::fieldsWithin));
    }

    /** Keys may be given as an option instead, which is then not stored. */
    private static List<String> keyColumns(List<String> declared, String option, Map<String, String> options) {
        String text = options.remove(option);
        if (text == null) {
            return declared;
        }
        if (!declared.isEmpty()) {
            throw TarnException.invalidArgument("The option '" + option + "' repeats keys that the definition gives ("
                    + String.join(", ", declared) + "). Give them in one place.");
        }
        return Option.names(text);
    }

    /** Gives ids depth-first. The table's own row has no {@code column}. */
    private RowType number(RowType row, @Nullable String column, int depth) {
        String owner = column == null ? "The table" : "A ROW in column '" + column + "'";
        String member = column == null ? "column" : "field";
        if (row.size() == 0) {
            throw TarnException.invalidArgument(owner + " has no " + member + "s. Give it at least one.");
        }
        Set<String> names = new HashSet<>();
        List<Field> fields = new ArrayList<>();
        for (Field field : row.fields()) {
            if (field.name().isBlank()) {
                throw TarnException.invalidArgument(
                        owner + " has no name for " + member + " " + (fields.size() + 1) + ". Give it one.");
            }
            if (!names.add(field.name())) {
                throw TarnException.invalidArgument(
                        owner + " has two " + member + "s named '" + field.name() + "'. Rename one.");
            }
            int id = nextId++;
            DataType type = number(field.type(), column == null ? field.name() : column, depth);
            fields.add(new Field(id, field.name(), type, field.description(), field.defaultValue()));
        }
        return new RowType(fields, row.nullable());
    }

    private DataType number(DataType type, String column, int depth) {
        if (type instanceof ScalarType) {
            return type;
        }
        if (depth == MAX_NESTING) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The type of column '" + column + "' is nested more than " + MAX_NESTING + " deep. Flatten it.");
        }
        if (type instanceof ArrayType array) {
            return new ArrayType(number(array.element(), column, depth + 1), type.nullable());
        }
        if (type instanceof MultisetType multiset) {
            return new MultisetType(number(multiset.element(), column, depth + 1), type.nullable());
        }
        if (type instanceof MapType map) {
            return new MapType(
                    number(map.key(), column, depth + 1), number(map.value(), column, depth + 1), type.nullable());
        }
        return number((RowType) type, column, depth + 1);
    }
}
