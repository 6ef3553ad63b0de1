package io.tarn.catalog;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import java.util.List;
import java.util.Optional;

/** The views of a catalog. A name in a database is a table's or a view's, never both. What a query names is not checked. */
public interface Views {
    /** In order of name. */
    List<String> list(String database);

    Optional<View> find(TableName name);

    /** A view that must exist. */
    default View view(TableName name) {
        return find(name)
                .orElseThrow(() -> TarnException.notFound(
                        "There is no view " + name + "." + Suggestions.hint(name.table(), list(name.database()))));
    }

    /** Creates a view in an existing database; the default database is created when first needed. */
    void create(TableName name, View view);

    /** Creates a view, or puts it in the place of the one with its name. */
    void createOrReplace(TableName name, View view);

    /** Applies all the changes, or none. */
    void alter(TableName name, List<ViewChange> changes);

    void rename(TableName name, TableName newName);

    void drop(TableName name);
}
