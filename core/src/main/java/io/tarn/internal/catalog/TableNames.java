package io.tarn.internal.catalog;

import io.tarn.internal.system.SystemTables;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a name with a {@code $} means. */
public final class TableNames {
    private TableNames() {}

    /** Loads a table, a branch or a system table, given how to load a plain name. */
    public static Table resolve(TableName name, Function<TableName, Table> loadPlain) {
        Optional<String> systemTable = name.systemTable();
        if (systemTable.isPresent()) {
            return SystemTables.of(resolve(name.withoutSystemTable(), loadPlain), systemTable.get());
        }
        TableName main = name.onBranch(TableName.MAIN_BRANCH);
        Table table = loadPlain.apply(main);
        return main.equals(name) ? table : table.withOptions(Map.of("branch", name.branch()));
    }
}
