package io.tarn.sql.parse;

import io.tarn.types.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A parsed statement. Its names are not resolved yet. */
public sealed interface Statement {
    record Query(Fragment text) implements Statement {}

    record Explain(Fragment query) implements Statement {}

    record CreateDatabase(Name name, boolean ifNotExists, Map<String, String> properties) implements Statement {}

    record AlterDatabase(Name name, Map<String, String> updates, Set<String> removals) implements Statement {}

    record DescribeDatabase(Name name) implements Statement {}

    /** A statement about views. */
    record OnView(ViewStatement statement) implements Statement {}

    record DropDatabase(Name name, boolean ifExists, boolean cascade) implements Statement {}

    /** Without a value it is RESET, and without a key too, of all options. */
    record SetOption(@Nullable String key, @Nullable String value) implements Statement {}

    record Use(Name database) implements Statement {}

    /** Has either columns or a query. */
    record CreateTable(
            Name name,
            boolean ifNotExists,
            List<Field> columns,
            List<Name> primaryKey,
            List<Name> partitionKeys,
            Map<String, String> options,
            @Nullable String comment,
            @Nullable Fragment query)
            implements Statement {}

    record DropTable(Name name, boolean ifExists) implements Statement {}

    /** With no columns, the rows fill all that the partition clause does not. */
    record Insert(Name table, boolean overwrite, List<Assignment> partition, List<Name> columns, Input input)
            implements Statement {}

    /** Each argument is the text of a constant, or null. */
    record Call(Name procedure, List<@Nullable String> positional, Map<String, @Nullable String> named)
            implements Statement {}

    record ShowProcedures() implements Statement {}

    record AlterTable(Name table, boolean ifExists, List<AlterAction> actions) implements Statement {}

    record RenameTable(Name table, boolean ifExists, Name newName) implements Statement {}

    /** If it is lenient, a partition may be missing. */
    record DropPartitions(Name table, boolean ifExists, List<List<Assignment>> partitions, boolean lenient)
            implements Statement {}

    record AddPartition(
            Name table,
            boolean ifExists,
            List<Assignment> partition,
            @Nullable String location) implements Statement {}

    record ShowPartitions(Name table, List<Assignment> partition) implements Statement {}

    /** DELETE, UPDATE, MERGE or TRUNCATE. */
    record Change(Edit edit) implements Statement {}

    record ShowDatabases() implements Statement {}

    record ShowTables(@Nullable Name database) implements Statement {}

    record ShowCreateTable(Name name) implements Statement {}

    record Describe(Name table) implements Statement {}

    record Assignment(Name column, Fragment value) {}

    /** Where the rows of an INSERT come from. */
    sealed interface Input {}

    record ValueRows(List<List<Fragment>> rows) implements Input {}

    record QueryRows(Fragment query) implements Input {}
}
