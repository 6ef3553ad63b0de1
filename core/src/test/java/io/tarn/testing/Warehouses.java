package io.tarn.testing;

import io.tarn.catalog.Catalog;
import io.tarn.internal.catalog.Catalogs;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.operation.Check;
import io.tarn.operation.ProgressListener;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.table.Table;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Catalog options for a place in storage, and catalogs whose storage is watched. */
public final class Warehouses {
    private Warehouses() {}

    public static Map<String, String> files(Location warehouse) {
        return Map.of("warehouse", warehouse.path());
    }

    public static Map<String, String> files(Minio.Bucket bucket) {
        return with(bucket.options(), files(bucket.location().child("warehouse")));
    }

    /** The same warehouse, under a new SQLite catalog in a directory. */
    public static Map<String, String> jdbc(Map<String, String> files, Path directory) {
        return with(
                files,
                Map.of(
                        "metastore",
                        "jdbc",
                        "uri",
                        "jdbc:sqlite:" + directory.resolve("catalog.db") + "?synchronous=OFF"));
    }

    public static Map<String, String> with(Map<String, String> options, Map<String, String> more) {
        Map<String, String> all = new HashMap<>(options);
        all.putAll(more);
        return all;
    }

    /** With one thread, so that the calls come in the same order each time. */
    public static Catalog open(Map<String, String> options, Storage storage) {
        return Catalogs.open(
                options, new Environment(storage, new Workers(1), new MemoryBudget(1 << 30, 1), Clock.systemUTC()));
    }

    /** The faults that {@code tarn check} finds. */
    public static List<String> faultsOf(Table table) {
        return Check.run(table, ProgressListener.NONE).faults();
    }
}
