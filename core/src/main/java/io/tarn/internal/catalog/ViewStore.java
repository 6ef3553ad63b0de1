package io.tarn.internal.catalog;

import io.tarn.schema.TableName;
import io.tarn.schema.View;
import java.util.List;
import java.util.Optional;

/** A metastore's views. Names are checked and locked by the caller. */
public interface ViewStore {
    List<String> list(String database);

    Optional<View> find(TableName name);

    /** Returns false if the name was taken. */
    boolean create(TableName name, View view);

    void replace(TableName name, View view);

    /** Returns false if the new name was taken. */
    boolean rename(TableName name, TableName newName);

    void drop(TableName name);
}
