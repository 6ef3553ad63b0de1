package io.tarn.internal.catalog;

import io.tarn.internal.schema.ViewJson;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Views as files in a hidden directory of their database, where Paimon does not look. */
record ViewFiles(Storage storage, Function<String, Location> databases) implements ViewStore {
    @Override
    public List<String> list(String database) {
        return storage.list(directory(database)).stream()
                .map(entry -> entry.location().name())
                .filter(name -> !name.startsWith("."))
                .toList();
    }

    @Override
    public Optional<View> find(TableName name) {
        return storage.readIfExists(file(name)).map(content -> ViewJson.read(name, content));
    }

    @Override
    public boolean create(TableName name, View view) {
        return storage.createExclusively(file(name), ViewJson.write(view));
    }

    @Override
    public void replace(TableName name, View view) {
        storage.replace(file(name), ViewJson.write(view));
        storage.sync(directory(name.database()), List.of(file(name)));
    }

    /** A crash may leave the view under both names, but never under neither. */
    @Override
    public boolean rename(TableName name, TableName newName) {
        boolean copied = storage.createExclusively(file(newName), storage.read(file(name)));
        if (copied) {
            drop(name);
        }
        return copied;
    }

    @Override
    public void drop(TableName name) {
        storage.delete(file(name));
    }

    private Location directory(String database) {
        return databases.apply(database).child(".views");
    }

    private Location file(TableName name) {
        return directory(name.database()).child(name.table());
    }
}
