package io.tarn.internal.jdbc;

import io.tarn.catalog.Catalog;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.catalog.CatalogProvider;
import io.tarn.internal.catalog.LockOptions;
import io.tarn.internal.catalog.Locks;
import io.tarn.internal.catalog.MetastoreCatalog;
import io.tarn.internal.options.Option;
import io.tarn.internal.store.Environment;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens {@code metastore=jdbc}. */
public final class JdbcCatalogProvider implements CatalogProvider {
    private static final Option<String> CATALOG_KEY =
            Option.text("catalog-key", "jdbc", "JDBC: separates catalogs that share one database.");
    private static final Option<Integer> LOCK_KEY_LENGTH =
            Option.integer("lock-key-max-length", "255", 64, "JDBC: the width of the lock table's key.");

    @Override
    public String metastore() {
        return "jdbc";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(CATALOG_KEY, LOCK_KEY_LENGTH);
    }

    @Override
    public Catalog open(Map<String, String> options, Environment environment) {
        Location warehouse = CatalogOptions.warehouse(options);
        LockOptions locking = LockOptions.of(options);
        String key = CATALOG_KEY.get(options);
        int lockKeyLength = LOCK_KEY_LENGTH.get(options);
        TableRows.Copy copy =
                CatalogOptions.SYNC_PROPERTIES.get(options) ? TableRows.Copy.OPTIONS : TableRows.Copy.NOTHING;
        Database database = new Database(Connector.of(options), CatalogOptions.POOL_SIZE.get(options));
        try {
            CatalogTables.ensure(database);
            Optional<Locks> locks = locking.enabled()
                    ? Optional.of(new JdbcLocks(database, key, lockKeyLength, locking, JdbcLocks.LEASE))
                    : Optional.empty();
            return new MetastoreCatalog(
                    new JdbcMetastore(
                            database, key, new TableRows(database, key, copy), warehouse, environment.storage(), locks),
                    options,
                    environment);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }
}
