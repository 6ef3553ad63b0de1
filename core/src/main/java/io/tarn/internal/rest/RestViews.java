package io.tarn.internal.rest;

import io.tarn.catalog.Views;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogNames;
import io.tarn.internal.schema.ViewJson;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The views of a {@link RestCatalog}. A server that has no views has none to list or find. */
record RestViews(RestClient client, RestNames names) implements Views {
    private static final String VIEW = "view";

    @Override
    public List<String> list(String database) {
        return names.inDatabase(
                database,
                () -> RestNames.unless(Set.of(ErrorCode.UNSUPPORTED), () -> client.listViews(database))
                        .orElse(List.of()));
    }

    @Override
    public Optional<View> find(TableName name) {
        if (name.table().contains("$")) {
            return Optional.empty();
        }
        CatalogNames.checked(name);
        return RestNames.unless(Set.of(ErrorCode.NOT_FOUND, ErrorCode.UNSUPPORTED), () -> client.view(name));
    }

    @Override
    public void create(TableName name, View view) {
        names.claiming(VIEW, name, () -> client.createView(name, view));
    }

    /** Only Tarn's server can replace a view. On others the old one is dropped, and put back if the new one is refused. */
    @Override
    public void createOrReplace(TableName name, View view) {
        // What cannot even be spelled must fail before anything is dropped.
        ViewJson.toTree(view);
        Optional<View> old = find(name);
        if (old.isPresent() && client.replacesViews()) {
            names.on(VIEW, name, RestNames.returning(() -> client.replaceView(name, view)));
            return;
        }
        if (old.isPresent()) {
            drop(name);
        }
        try {
            create(name, view);
        } catch (TarnException e) {
            try {
                old.ifPresent(earlier -> create(name, earlier));
            } catch (TarnException second) {
                e.addSuppressed(second);
                throw e.at("The view " + name + " was dropped and may not have been replaced");
            }
            throw e;
        }
    }

    @Override
    public void alter(TableName name, List<ViewChange> changes) {
        names.on(VIEW, CatalogNames.checked(name), RestNames.returning(() -> client.alterView(name, changes)));
    }

    @Override
    public void rename(TableName name, TableName newName) {
        names.renaming(VIEW, name, newName, () -> client.renameView(name, newName));
    }

    @Override
    public void drop(TableName name) {
        names.on(VIEW, CatalogNames.checked(name), RestNames.returning(() -> client.dropView(name)));
    }
}
