package io.tarn.internal.catalog;

import io.tarn.catalog.Catalog;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.internal.store.Environment;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Opens the catalog that a set of options describes. */
public final class Catalogs {
    private Catalogs() {}

    public static Catalog open(Map<String, String> options, Environment environment) {
        String metastore = CatalogOptions.METASTORE.get(options).toLowerCase(Locale.ROOT);
        if (metastore.equals("filesystem")) {
            refuseSlips(options, List.of());
            return new MetastoreCatalog(
                    new FileSystemMetastore(CatalogOptions.warehouse(options), environment.storage()),
                    options,
                    environment);
        }
        CatalogProvider provider = provider(metastore);
        refuseSlips(options, provider.options());
        return provider.open(options, environment);
    }

    private static CatalogProvider provider(String metastore) {
        for (CatalogProvider provider : ServiceLoader.load(CatalogProvider.class, Catalogs.class.getClassLoader())) {
            if (provider.metastore().equals(metastore)) {
                return provider;
            }
        }
        throw metastore.equals("hive")
                ? TarnException.unsupported("The metastore 'hive' needs the jar tarn-hive. Add it to the class path.")
                : TarnException.invalidArgument(
                        "There is no metastore '" + metastore + "'. Use filesystem, jdbc, hive or rest.");
    }

    /** Unknown keys are kept, since storage and drivers read their own, but not near misses. */
    private static void refuseSlips(Map<String, String> options, List<Option<?>> own) {
        List<String> known = Stream.concat(CatalogOptions.OPTIONS.stream(), own.stream())
                .map(Option::key)
                .toList();
        for (String key : options.keySet()) {
            if (!known.contains(key) && Suggestions.slipFor(key, known).isPresent()) {
                throw TarnException.invalidArgument(
                        "There is no catalog option '" + key + "'." + Suggestions.hint(key, known));
            }
        }
    }
}
