package io.tarn.internal.catalog;

import io.tarn.catalog.Views;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import java.util.List;
import java.util.Optional;

/** The views of a {@link MetastoreCatalog}. */
record MetastoreViews(Namespace names, ViewStore store) implements Views {
    @Override
    public List<String> list(String database) {
        names.requireDatabase(database);
        return store.list(database).stream().sorted().toList();
    }

    @Override
    public Optional<View> find(TableName name) {
        return name.table().contains("$") ? Optional.empty() : store.find(CatalogNames.checked(name));
    }

    @Override
    public void create(TableName name, View view) {
        names.changing(() -> add(name, view), name);
    }

    @Override
    public void createOrReplace(TableName name, View view) {
        names.changing(
                () -> store.find(name).ifPresentOrElse(old -> store.replace(name, view), () -> add(name, view)), name);
    }

    @Override
    public void alter(TableName name, List<ViewChange> changes) {
        names.changing(() -> store.replace(name, view(name).with(changes)), name);
    }

    @Override
    public void rename(TableName name, TableName newName) {
        names.changing(
                () -> {
                    view(name);
                    names.prepareDatabase(newName.database());
                    names.requireFree(newName);
                    if (!store.rename(name, newName)) {
                        throw CatalogErrors.taken("view", newName);
                    }
                },
                name,
                newName);
    }

    @Override
    public void drop(TableName name) {
        names.changing(
                () -> {
                    view(name);
                    store.drop(name);
                },
                name);
    }

    private void add(TableName name, View view) {
        names.prepareDatabase(name.database());
        names.requireFree(name);
        if (!store.create(name, view)) {
            throw CatalogErrors.taken("view", name);
        }
        // Without locks, another process may have made a table meanwhile. The table stays.
        if (names.metastore().findTable(name).isPresent()) {
            store.drop(name);
            throw CatalogErrors.taken("table", name);
        }
    }
}
