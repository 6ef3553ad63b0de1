package io.tarn.internal.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.layout.Moves;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.Publisher;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.util.function.Function;

/** A new table in a hidden directory. Nobody else can commit to it there, so it is safe to delete after a failure. */
final class StagedTable implements AutoCloseable {
    private final TableName name;
    private final Location directory;
    private final Environment environment;
    private final Storage storage;

    StagedTable(TableName name, Location parent, Environment environment) {
        this.name = name;
        this.directory = directoryIn(parent);
        this.environment = environment.with(Publisher.PRIVATE);
        this.storage = environment.storage();
    }

    static Location directoryIn(Location parent) {
        return parent.child(".staged-" + Uuids.next());
    }

    <T> T fill(TableSchema schema, Function<Table, T> filling) {
        new SchemaStore(storage, directory).publish(schema);
        try {
            return filling.apply(
                    StoredForm.open(name, directory, environment, () -> {}).orElseThrow());
        } catch (TarnException e) {
            throw CatalogErrors.notCreated(name, e);
        }
    }

    Location directory() {
        return directory;
    }

    @Override
    public void close() {
        new Moves(storage).discard(directory);
    }
}
