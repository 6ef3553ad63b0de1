package io.tarn.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;

/**
 * Notes in storage that a dropped or staged table came to life. A backup of the database may still have it waiting to
 * be purged, and storage does not go back in time with the database. The notes lie outside the tables' directories,
 * where no client lists or changes them: a file for each table, with a line for each time of purging that was called off.
 */
public record Revivals(HostedCatalog catalog) {
    private static final String DIRECTORY = ".tarn-revived";

    /** Comes before an entry gets a name. */
    public void note(Entry entry) {
        if (entry.purgeAtMillis() == null || !entry.ownsFiles()) {
            return;
        }
        Location file = fileOf(entry);
        String line = entry.purgeAtMillis() + "\n";
        if (!storage().createExclusively(file, line.getBytes(UTF_8))) {
            storage().replace(file, (read(entry) + line).getBytes(UTF_8));
            storage().sync(file.parent(), List.of(file));
        }
    }

    /** Whether the purge that this entry waits for was called off. */
    boolean spares(Entry entry) {
        return entry.ownsFiles() && read(entry).lines().anyMatch(String.valueOf(entry.purgeAtMillis())::equals);
    }

    void forget(Entry entry) {
        storage().delete(fileOf(entry));
    }

    private String read(Entry entry) {
        return storage()
                .readIfExists(fileOf(entry))
                .map(bytes -> new String(bytes, UTF_8))
                .orElse("");
    }

    private Location fileOf(Entry entry) {
        return catalog.settings().warehouse().child(DIRECTORY).child(entry.id());
    }

    private Storage storage() {
        return catalog.environment().storage();
    }
}
