package io.tarn.operation;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Retyping;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.schema.FieldPaths;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.table.StoredTable;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableSchema;
import io.tarn.table.Table;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** The columns that a table needs in order to take some files, and the way there and back. */
final class SchemaMerge {
    private final Catalog catalog;
    private final Table table;
    private final RowType before;
    private final Set<String> keys = new HashSet<>();

    SchemaMerge(Catalog catalog, Table table) {
        this.catalog = catalog;
        this.table = table;
        TableSchema schema = table.schema();
        before = schema.columns();
        keys.addAll(schema.primaryKey());
        keys.addAll(schema.partitionKeys());
        keys.addAll(BucketOptions.bucketKey(schema));
    }

    /** Alters the table as the files need, but only after every row of them has been found to fit, and then loads them. */
    <T> T run(SourceFiles sources, ProgressListener progress, Function<Table, T> load) {
        RowType merged = columnsFor(sources, progress);
        if (merged.equals(before)) {
            return load.apply(table);
        }
        rehearse(sources.files(), merged, progress);
        // The load itself counts them again.
        sources.emptyRows().takeSkippedCount();
        Table altered = catalog.alterTable(table.name(), changes(before, merged));
        try {
            return load.apply(altered);
        } catch (RuntimeException | Error e) {
            if (!(e instanceof TarnException known && known.code() == ErrorCode.COMMIT_UNKNOWN)) {
                Cleanup.after(e, () -> undo(altered));
            }
            throw e;
        }
    }

    /** Names a column or nested field that only a merge would let in. */
    static void refuseNewFields(RowType columns, List<SourceFile> files) {
        files.forEach(file -> refuseNewFields(file, "", columns, file.columns()));
    }

    private static void refuseNewFields(SourceFile file, String parent, DataType type, DataType incoming) {
        RowType own = FieldPaths.stepsFrom(type);
        boolean byName =
                type.kind() == incoming.kind() && !(incoming instanceof RowType row && ColumnMatch.isTuple(row, own));
        for (Field field : byName ? FieldPaths.stepsFrom(incoming).fields() : List.<Field>of()) {
            int index = ColumnMatch.find(own, field.name());
            if (index < 0) {
                throw TarnException.invalidArgument(file.name() + " does not match the table: There is no column '"
                        + parent + field.name() + "'." + Suggestions.hint(field.name(), own.names())
                        + " To add it, load with --merge-schema.");
            }
            refuseNewFields(file, parent + field.name() + ".", own.typeAt(index), field.type());
        }
    }

    /** Takes the change back, unless a later schema or a file builds on it. A format table cannot drop a column. */
    private void undo(Table altered) {
        long id = table.schema().id() + 1;
        if (altered instanceof StoredTable
                && catalog.table(table.name()).schema().id() == id
                && LiveFiles.latest(StoredTable.partsOf(altered)).all().stream()
                        .noneMatch(entry -> entry.file().schemaId() == id)) {
            catalog.alterTable(table.name(), changes(altered.schema().columns(), before));
        }
    }

    RowType columnsFor(SourceFiles sources, ProgressListener progress) {
        RowType merged = before;
        for (SourceFile file : sources.files()) {
            RowType stated = file.columns()
                    .select(file.columns().names().stream()
                            .filter(file::statesTypeOf)
                            .toList());
            merged = merge(merged, stated, keys);
        }
        RowType inferred = null;
        for (SourceFile file : sources.files()) {
            for (String name : misfits(file, merged)) {
                inferred = inferred != null ? inferred : sources.inferColumns(progress);
                merged = merge(merged, RowType.of(inferred.field(ColumnMatch.find(inferred, name))), keys);
            }
        }
        sources.emptyRows().takeSkippedCount();
        return merged;
    }

    /** Of the columns whose types a file does not state, those that the table lacks or whose values do not all fit. */
    private static List<String> misfits(SourceFile file, RowType columns) {
        List<String> names = file.columns().names().stream()
                .filter(name -> !file.statesTypeOf(name))
                .toList();
        boolean knownFit = fit(file, columns, names);
        return names.stream()
                .filter(name -> ColumnMatch.find(columns, name) < 0 || !(knownFit || fit(file, columns, List.of(name))))
                .toList();
    }

    private static boolean fit(SourceFile file, RowType columns, List<String> tested) {
        List<Field> fields = new ArrayList<>();
        for (Field own : file.columns().fields()) {
            int index = tested.contains(own.name()) ? ColumnMatch.find(columns, own.name()) : -1;
            fields.add(index < 0 ? own : own.withType(columns.typeAt(index).withNullable(true)));
        }
        RowType types = RowType.of(fields);
        try {
            if (!types.children().equals(file.columns().children())) {
                Workers.shared()
                        .forEach(
                                file.partCount(),
                                part -> file.read(part, types, bytes -> {}).countRows());
            }
            return true;
        } catch (TarnException e) {
            if (e.code() != ErrorCode.INVALID_DATA) {
                throw e;
            }
            return false;
        }
    }

    /** Reads every row as the columns, and returns how many there are. */
    static long rehearse(List<SourceFile> files, RowType columns, ProgressListener progress) {
        files.forEach(file -> file.checkFits(columns));
        progress.begin(
                "Checking", files.stream().mapToLong(SourceFile::sizeBytes).sum(), ProgressListener.Unit.BYTES);
        LongAdder rows = new LongAdder();
        for (SourceFile file : files) {
            Workers.shared()
                    .forEach(
                            file.partCount(),
                            part -> rows.add(
                                    file.read(part, columns, progress::advance).countRows()));
        }
        return rows.sum();
    }

    private static RowType merge(RowType row, RowType incoming, Set<String> fixed) {
        List<Field> fields = new ArrayList<>(row.fields());
        for (Field field : incoming.fields()) {
            int index = ColumnMatch.find(row, field.name());
            if (index < 0) {
                fields.add(Field.of(field.name(), PortableTypes.nullable(field.type())));
            } else if (!fixed.contains(row.field(index).name())) {
                fields.set(index, row.field(index).withType(merge(row.typeAt(index), field.type())));
            }
        }
        return new RowType(fields, row.nullable());
    }

    /** Where no type holds both, the table's stays, and each value must fit it. */
    private static DataType merge(DataType type, DataType incoming) {
        if (type instanceof RowType row && incoming instanceof RowType other) {
            return merge(row, other, Set.of());
        }
        if (type instanceof ArrayType array && incoming instanceof ArrayType other) {
            return new ArrayType(merge(array.element(), other.element()), type.nullable());
        }
        if (type instanceof MapType map && incoming instanceof MapType other) {
            return new MapType(map.key(), merge(map.value(), other.value()), type.nullable());
        }
        return type instanceof ScalarType own && incoming instanceof ScalarType other
                ? wider(own, other).withNullable(type.nullable())
                : type;
    }

    private static ScalarType wider(ScalarType own, ScalarType other) {
        if (Retyping.widens(other, own)) {
            return own;
        }
        if (Retyping.widens(own, other)) {
            return other;
        }
        // Not every BIGINT is a DOUBLE, so this takes effect only if the stored ones are.
        if (own.kind().isInteger() && other.kind().isFloatingPoint()) {
            return DataTypes.DOUBLE;
        }
        int scale = Math.max(own.scale(), other.scale());
        for (int digits = Math.max(1, scale); digits <= ScalarType.MAX_DECIMAL_DIGITS; digits++) {
            ScalarType decimal = DataTypes.decimal(digits, scale);
            if (Retyping.widens(own, decimal) && Retyping.widens(other, decimal)) {
                return decimal;
            }
        }
        return own;
    }

    private static List<SchemaChange> changes(RowType from, RowType to) {
        List<SchemaChange> changes = new ArrayList<>();
        for (Field column : to.fields()) {
            int index = from.find(column.name());
            if (index < 0) {
                changes.add(new SchemaChange.Add(List.of(), column));
            } else if (!from.typeAt(index).equals(column.type())) {
                changes.add(SchemaChange.retypeColumn(column.name(), column.type()));
            }
        }
        from.names().stream()
                .filter(name -> to.find(name) < 0)
                .map(SchemaChange::dropColumn)
                .forEach(changes::add);
        return changes;
    }
}
