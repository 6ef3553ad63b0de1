package io.tarn.compat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Commit;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import io.tarn.testing.Rows;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tarn, with nothing cached from one call to the next. */
final class TarnEngine implements Engine {
    private final Catalog catalog;

    TarnEngine(Path warehouse) {
        this(warehouse, Map.of());
    }

    TarnEngine(Path warehouse, Map<String, String> catalogOptions) {
        Map<String, String> options = new HashMap<>(catalogOptions);
        options.putIfAbsent("warehouse", warehouse.toString());
        catalog = Tarn.catalog(options);
    }

    Catalog catalog() {
        return catalog;
    }

    @Override
    public void create(TableName name, TableDefinition definition) {
        catalog.createTable(name, definition);
    }

    @Override
    public void write(TableName name, List<Change> changes) {
        prepare(name, changes).commit();
    }

    @Override
    public void overwrite(TableName name, List<List<Object>> rows) {
        prepare(name, Change.inserts(rows)).overwriteWrittenPartitions().commit();
    }

    @Override
    public void compact(TableName name) {
        catalog.table(name).planCompaction().run();
    }

    @Override
    public List<List<Object>> read(TableName name, Predicate filter) {
        return Rows.readAll(catalog.table(name).newScan().filter(filter).read());
    }

    private Commit prepare(TableName name, List<Change> changes) {
        Table table = catalog.table(name);
        BatchBuilder batch = new BatchBuilder(table.schema().columns());
        changes.forEach(change -> batch.addRow(change.kind(), change.row()));
        try (TableWriter writer = table.newWriter()) {
            writer.write(batch.build());
            return table.newCommit().add(writer.prepareCommit());
        }
    }

    @Override
    public String toString() {
        return "Tarn";
    }
}
