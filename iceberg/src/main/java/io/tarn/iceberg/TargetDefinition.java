package io.tarn.iceberg;

import static java.util.Objects.requireNonNull;

import io.tarn.data.ValueEquality;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.ColumnDefault;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.iceberg.IcebergTypes;
import io.tarn.internal.iceberg.SourceFile;
import io.tarn.internal.iceberg.TableContent;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.textform.TextForm;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Defines the table that a source becomes. */
final class TargetDefinition {
    private static final String PRIMARY_KEY = "primary-key";
    private static final String PARTITION = "partition";

    /** The options that a table keeps as parts of its schema. */
    private static final Set<String> KEY_OPTIONS = Set.of(PRIMARY_KEY, PARTITION);

    private TargetDefinition() {}

    /** Adds to {@code notes} what does not carry over. */
    static TableDefinition of(TableContent content, IcebergMigration migration, List<String> notes) {
        if (TableType.of(migration.options()).isPlain()) {
            throw TarnException.invalidArgument("A migration makes a table with snapshots. Remove the option 'type'.");
        }
        Types.StructType struct = content.table().schema().asStruct();
        RowType plain = new IcebergTypes(migration.has(IcebergMigration.Choice.TIME_AS_MICROS)).rowOf(struct);
        RowType columns = RowType.of(IntStream.range(0, plain.size())
                .mapToObj(i -> withDefault(plain.field(i), struct.fields().get(i), notes))
                .toList());
        Map<String, String> options = new LinkedHashMap<>(migration.options());
        List<String> primaryKey = keyIn(options, PRIMARY_KEY).orElse(List.of());
        List<String> partitionKeys =
                keyIn(options, PARTITION).orElseGet(() -> partitionKeys(content, columns, primaryKey));
        options.keySet().removeAll(KEY_OPTIONS);
        List<SourceFile> adoptable = migration.has(IcebergMigration.Choice.REWRITE)
                        || !primaryKey.isEmpty()
                        || !options.getOrDefault("bucket", "-1").equals("-1")
                ? List.of()
                : content.liveFiles();
        if (adoptable.stream().anyMatch(file -> !file.deleted().isEmpty())) {
            options.putIfAbsent(ChangeOptions.DELETION_VECTORS.key(), "true");
        }
        if (adoptable.stream().anyMatch(file -> file.format().name().equals("orc"))) {
            options.putIfAbsent(FormatOptions.ORC_LEGACY_ZONED.key(), "false");
        }
        return new TableDefinition(
                columns, primaryKey, partitionKeys, options, content.table().comment());
    }

    /** Whether a table has the options that a user gives. */
    static boolean agrees(TableSchema schema, Map<String, String> options) {
        return keyIn(options, PRIMARY_KEY).orElse(List.of()).equals(schema.primaryKey())
                && keyIn(options, PARTITION).orElse(schema.partitionKeys()).equals(schema.partitionKeys())
                && options.entrySet().stream()
                        .allMatch(option -> KEY_OPTIONS.contains(option.getKey())
                                || option.getValue().equals(schema.options().get(option.getKey())));
    }

    private static Optional<List<String>> keyIn(Map<String, String> options, String key) {
        return Optional.ofNullable(options.get(key)).map(Option::names);
    }

    /** A transform is no column, so only identities remain. Statistics still prune by the others. */
    private static List<String> partitionKeys(TableContent content, RowType columns, List<String> primaryKey) {
        return content.identityColumns().stream()
                .filter(name -> primaryKey.isEmpty() || primaryKey.contains(name))
                .filter(name ->
                        namesDirectories(columns.typeAt(columns.indexOf(name)).kind()))
                // Some column, and some part of a key, must be left for the files.
                .limit((primaryKey.isEmpty() ? columns.size() : primaryKey.size()) - 1L)
                .toList();
    }

    private static boolean namesDirectories(TypeKind kind) {
        return !kind.isBinary() && !kind.isFloatingPoint() && kind != TypeKind.TIME;
    }

    private static Field withDefault(Field column, NestedField field, List<String> notes) {
        if (field.writeDefault() == null) {
            return column;
        }
        Optional<Field> carried = spelledDefault(column, field);
        if (carried.isEmpty()) {
            notes.add("The column " + column.name()
                    + " has no default for new rows: a table cannot state Iceberg's exactly.");
        }
        return carried.orElse(column);
    }

    /** A default is kept as text, which cannot spell bytes, and which Paimon reads in the writer's time zone. */
    private static Optional<Field> spelledDefault(Field column, NestedField field) {
        DataType type = column.type();
        if (type.kind().isBinary() || type.kind() == TypeKind.TIMESTAMP_LTZ) {
            return Optional.empty();
        }
        try {
            Vector value = Values.vector(
                    type, Collections.singletonList(IcebergTypes.valueOf(field, type, field.writeDefault())));
            String text = TextForm.format(type, value, 0);
            Field spelled = new Field(
                    column.id(),
                    column.name(),
                    type,
                    column.description(),
                    type.kind().isText() ? "'" + text + "'" : text);
            ColumnDefault.check(spelled);
            return Optional.of(spelled)
                    .filter(unused -> ValueEquality.equal(
                            type, requireNonNull(ColumnDefault.of(spelled)).repeat(1), 0, value, 0));
        } catch (TarnException e) {
            return Optional.empty();
        }
    }
}
