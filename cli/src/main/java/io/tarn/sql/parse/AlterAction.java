package io.tarn.sql.parse;

import io.tarn.schema.SchemaChange;
import io.tarn.types.Field;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One step of ALTER TABLE. Paths are as they were written. */
public sealed interface AlterAction {
    record Add(ColumnDefinition column, @Nullable Position position) implements AlterAction {}

    /** Restates a column. A comment or default that it leaves out stays. */
    record Modify(ColumnDefinition column, @Nullable Position position) implements AlterAction {}

    record Move(Name path, Position position) implements AlterAction {}

    /** A change that is complete once its path is spelled as the table spells it. */
    record OfField(Name path, boolean ifExists, Function<List<String>, SchemaChange> change) implements AlterAction {}

    record OfTable(SchemaChange change) implements AlterAction {}

    /** After a sibling, or else first. */
    record Position(@Nullable Name after) {}

    /** DEFAULT NULL states a default too, though it leaves the field without one. */
    record ColumnDefinition(Name path, Field field, boolean statesDefault) {}
}
