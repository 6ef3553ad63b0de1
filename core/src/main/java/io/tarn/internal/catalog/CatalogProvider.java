package io.tarn.internal.catalog;

import io.tarn.catalog.Catalog;
import io.tarn.internal.options.Option;
import io.tarn.internal.store.Environment;
import java.util.List;
import java.util.Map;

/** One value of the option {@code metastore}. Found as a service, and only if it is not the file system. */
public interface CatalogProvider {
    String metastore();

    /** The catalog options that only this metastore has. */
    List<Option<?>> options();

    /** The catalog owns the environment's storage, and closes it. */
    Catalog open(Map<String, String> options, Environment environment);
}
