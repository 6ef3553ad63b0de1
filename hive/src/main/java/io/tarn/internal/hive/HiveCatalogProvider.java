package io.tarn.internal.hive;

import io.tarn.catalog.Catalog;
import io.tarn.internal.catalog.CatalogProvider;
import io.tarn.internal.catalog.MetastoreCatalog;
import io.tarn.internal.options.Option;
import io.tarn.internal.store.Environment;
import java.util.List;
import java.util.Map;

/** Opens {@code metastore=hive}. */
public final class HiveCatalogProvider implements CatalogProvider {
    @Override
    public String metastore() {
        return "hive";
    }

    @Override
    public List<Option<?>> options() {
        return HiveSettings.OPTIONS;
    }

    @Override
    public Catalog open(Map<String, String> options, Environment environment) {
        HiveSettings settings = HiveSettings.load(options, System.getenv(), environment.storage());
        return new MetastoreCatalog(new HiveMetastore(settings, environment), options, environment);
    }
}
