package io.tarn.internal.schema;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Retyping;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableSchema;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies changes to a schema, refusing what the table format forbids. It does not look at the table's rows. */
public final class SchemaEditor {
    private final TableSchema base;
    private RowType columns;
    private List<String> primaryKey;
    private Map<String, String> options;
    private @Nullable String comment;
    private int highestFieldId;

    private SchemaEditor(TableSchema base) {
        this.base = base;
        columns = base.columns();
        primaryKey = base.primaryKey();
        options = new LinkedHashMap<>(base.options());
        comment = base.comment();
        highestFieldId = base.highestFieldId();
    }

    /** The schema that follows {@code base}. Each change sees the result of those before it. */
    public static TableSchema apply(TableSchema base, List<SchemaChange> changes, long timeMillis) {
        SchemaEditor editor = new SchemaEditor(base);
        changes.forEach(editor::step);
        TableSchema schema = new TableSchema(
                base.id() + 1,
                editor.columns,
                editor.highestFieldId,
                editor.primaryKey.stream().map(editor::currentName).toList(),
                base.partitionKeys(),
                editor.options,
                editor.comment,
                timeMillis);
        SchemaRules.check(schema);
        return schema;
    }

    private void step(SchemaChange change) {
        if (change instanceof SchemaChange.SetOption set) {
            if (Set.of("primary-key", "partition", "path").contains(set.key())) {
                throw TarnException.invalidArgument(
                        "The option '" + set.key() + "' cannot be altered. Copy the rows into a new table.");
            }
            options.put(set.key(), set.value());
        } else if (change instanceof SchemaChange.ResetOption reset) {
            if (options.remove(reset.key()) == null
                    && Suggestions.nearest(reset.key(), options.keySet()).isPresent()) {
                throw TarnException.invalidArgument("The option '" + reset.key() + "' is not set."
                        + Suggestions.hint(reset.key(), options.keySet()));
            }
        } else if (change instanceof SchemaChange.SetTableComment set) {
            comment = set.comment();
        } else if (change instanceof SchemaChange.DropPrimaryKey) {
            primaryKey = List.of();
        } else {
            adopt(edited(change));
        }
    }

    private RowType edited(SchemaChange change) {
        if (change instanceof SchemaChange.Add add) {
            return FieldPaths.editRow(columns, add.parent(), fields -> fields.add(added(add.field())));
        }
        if (change instanceof SchemaChange.Drop drop) {
            return editSiblings(drop.path(), List::remove);
        }
        if (change instanceof SchemaChange.Rename rename) {
            return editField(
                    rename.path(),
                    old -> new Field(old.id(), rename.name(), old.type(), old.description(), old.defaultValue()));
        }
        if (change instanceof SchemaChange.Move move) {
            return editSiblings(move.path(), (fields, index) -> {
                String after = move.after();
                int target = after == null ? -1 : FieldPaths.indexIn(RowType.of(fields), after);
                fields.add(target < index ? target + 1 : target, fields.remove(index));
            });
        }
        if (change instanceof SchemaChange.MoveBefore move) {
            return editSiblings(move.path(), (fields, index) -> {
                String before = move.before();
                int target = before == null ? fields.size() : FieldPaths.indexIn(RowType.of(fields), before);
                fields.add(target > index ? target - 1 : target, fields.remove(index));
            });
        }
        if (change instanceof SchemaChange.Retype retype) {
            String name = String.join(".", retype.path());
            return editType(
                    retype.path(), old -> retyped(name, old, retype.type().withNullable(old.nullable())));
        }
        if (change instanceof SchemaChange.SetNullable set) {
            return editType(set.path(), old -> old.withNullable(set.nullable()));
        }
        if (change instanceof SchemaChange.SetComment set) {
            return editField(
                    set.path(), old -> new Field(old.id(), old.name(), old.type(), set.comment(), old.defaultValue()));
        }
        SchemaChange.SetDefault set = (SchemaChange.SetDefault) change;
        return editField(
                set.path(), old -> new Field(old.id(), old.name(), old.type(), old.description(), set.value()));
    }

    private RowType editType(List<String> path, UnaryOperator<DataType> edit) {
        return (RowType) FieldPaths.editType(columns, nonEmpty(path), edit);
    }

    private RowType editField(List<String> path, UnaryOperator<Field> edit) {
        return editSiblings(path, (fields, index) -> fields.set(index, edit.apply(fields.get(index))));
    }

    private RowType editSiblings(List<String> path, ObjIntConsumer<List<Field>> edit) {
        int last = nonEmpty(path).size() - 1;
        return FieldPaths.editRow(
                columns,
                path.subList(0, last),
                fields -> edit.accept(fields, FieldPaths.indexIn(RowType.of(fields), path.get(last))));
    }

    private static List<String> nonEmpty(List<String> path) {
        if (path.isEmpty()) {
            throw TarnException.invalidArgument("A change has an empty path. Name a column.");
        }
        return path;
    }

    private Field added(Field field) {
        if (!field.type().nullable()) {
            throw TarnException.invalidArgument(
                    "Cannot add '" + field.name()
                            + "' as NOT NULL: older rows read it as NULL. Add it as nullable, and tighten it once it is filled.");
        }
        Field numbered = SchemaFactory.numbered(field, highestFieldId + 1);
        highestFieldId = SchemaFactory.highestId(RowType.of(numbered));
        return numbered;
    }

    private DataType retyped(String name, DataType old, DataType type) {
        if (old instanceof RowType oldRow && type instanceof RowType row) {
            List<Field> fields = new ArrayList<>();
            for (Field field : row.fields()) {
                int index = oldRow.find(field.name());
                fields.add(index < 0 ? added(field) : retyped(name, oldRow.field(index), field));
            }
            return new RowType(fields, type.nullable());
        }
        if (old instanceof ArrayType oldArray && type instanceof ArrayType array) {
            return new ArrayType(retyped(name + ".element", oldArray.element(), array.element()), type.nullable());
        }
        if (old instanceof MapType oldMap && type instanceof MapType map && isSpelledAlike(oldMap.key(), map.key())) {
            return new MapType(oldMap.key(), retyped(name + ".value", oldMap.value(), map.value()), type.nullable());
        }
        if (isSpelledAlike(old, type)) {
            return old.withNullable(type.nullable());
        }
        if (old instanceof ScalarType from && type instanceof ScalarType to && Retyping.isPossible(from, to)) {
            return to;
        }
        throw TarnException.invalidArgument("Cannot change '" + name + "' from " + old + " to " + type
                + ": the table format has no such cast. Add a new column and fill it instead.");
    }

    private Field retyped(String parent, Field old, Field field) {
        return new Field(
                old.id(),
                old.name(),
                retyped(parent + "." + old.name(), old.type(), field.type()),
                field.description() != null ? field.description() : old.description(),
                old.defaultValue());
    }

    private static boolean isSpelledAlike(DataType a, DataType b) {
        return a.notNull().toString().equals(b.notNull().toString());
    }

    private void adopt(RowType edited) {
        SchemaFactory.checkColumns(edited, columns);
        for (String key : base.partitionKeys()) {
            checkKey("partition key", key, edited);
            if (!edited.field(edited.findId(idOf(key))).name().equals(key)) {
                throw keyRefusal("rename", "partition key", key);
            }
        }
        for (String key : primaryKey) {
            checkKey("primary key", key, edited);
            if (edited.typeAt(edited.findId(idOf(key))).nullable()
                    && !columns.typeAt(columns.findId(idOf(key))).nullable()) {
                throw keyRefusal("allow nulls in", "primary key", currentName(key));
            }
        }
        List<String> blocking = ColumnReferences.namingDropped(options, columns, edited);
        if (!blocking.isEmpty()) {
            throw TarnException.invalidArgument("Cannot drop a column or field that an option names: '"
                    + String.join("', '", blocking) + "'. Reset or change that first.");
        }
        options = ColumnReferences.follow(options, columns, edited);
        columns = edited;
    }

    private void checkKey(String role, String key, RowType edited) {
        int index = edited.findId(idOf(key));
        if (index < 0) {
            throw keyRefusal("drop", role, currentName(key));
        }
        if (!Retyping.isSame(
                edited.typeAt(index), base.columns().typeAt(base.columns().indexOf(key)))) {
            throw keyRefusal("change the type of", role, currentName(key));
        }
    }

    private static TarnException keyRefusal(String action, String role, String name) {
        return TarnException.invalidArgument(
                "Cannot " + action + " '" + name + "': it is in the " + role + ". Copy the rows into a new table.");
    }

    private int idOf(String baseName) {
        return base.columns().field(base.columns().indexOf(baseName)).id();
    }

    private String currentName(String baseName) {
        return columns.field(columns.findId(idOf(baseName))).name();
    }
}
