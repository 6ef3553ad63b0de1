package io.tarn.schema;

import io.tarn.types.DataType;
import io.tarn.types.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of an ALTER TABLE. No data file is rewritten: readers follow fields by their ids.
 *
 * <p>A path is a column's name, followed by the names of the fields that lead into it. {@code element} enters an array
 * and {@code value} a map, as in {@code List.of("orders", "element", "price")}. Names are exact.
 */
public sealed interface SchemaChange {

    /** A change to a field that exists. */
    sealed interface OfField extends SchemaChange {
        List<String> path();
    }

    /** Adds a nullable field, last in the row that {@code parent} names; an empty path names the table's own row. */
    record Add(List<String> parent, Field field) implements SchemaChange {}

    /** Drops a field. One that is added later under its name does not get its values. */
    record Drop(List<String> path) implements OfField {}

    /** Renames a field, also in the options that name it. */
    record Rename(List<String> path, String name) implements OfField {}

    /**
     * Changes a type, keeping whether it is nullable. The fields of a nested type are matched by name: new ones are
     * added and missing ones dropped. Unless the type only widens, the stored values must all stay the same in it.
     */
    record Retype(List<String> path, DataType type) implements OfField {}

    /** Puts a field after another of its row, or first. */
    record Move(List<String> path, @Nullable String after) implements OfField {}

    /** Puts a field before another of its row, or last. */
    record MoveBefore(List<String> path, @Nullable String before) implements OfField {}

    /** Makes an empty table an append table. */
    record DropPrimaryKey() implements SchemaChange {}

    /** Allows nulls, or forbids them if none is stored. */
    record SetNullable(List<String> path, boolean nullable) implements OfField {}

    /** Sets or removes the comment of a field. */
    record SetComment(List<String> path, @Nullable String comment) implements OfField {}

    /** Sets or removes a column's {@link Field#defaultValue()}. It applies to rows that are written from then on. */
    record SetDefault(List<String> path, @Nullable String value) implements OfField {}

    record SetOption(String key, String value) implements SchemaChange {}

    record ResetOption(String key) implements SchemaChange {}

    record SetTableComment(@Nullable String comment) implements SchemaChange {}

    static SchemaChange addColumn(String name, DataType type) {
        return new Add(List.of(), Field.of(name, type));
    }

    static SchemaChange dropColumn(String name) {
        return new Drop(List.of(name));
    }

    static SchemaChange renameColumn(String name, String newName) {
        return new Rename(List.of(name), newName);
    }

    static SchemaChange retypeColumn(String name, DataType type) {
        return new Retype(List.of(name), type);
    }
}
