package io.tarn.internal.hadoop;

import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.StorageContract;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A view of the local disk, whose rename replaces its target. */
final class OtherFileSystemTest extends StorageContract {
    @TempDir
    Path directory;

    private Storage storage;

    @BeforeEach
    void open() {
        storage = Storages.open(options());
    }

    @Override
    protected Map<String, String> options() {
        return Map.of(
                "hadoop.fs.viewfs.mounttable.view.link./disk", directory.toUri().toString());
    }

    @Override
    protected Storage storage() {
        return storage;
    }

    @Override
    protected Location root() {
        return new Location("viewfs://view/disk/warehouse");
    }

    @Override
    protected boolean createsAtomically() {
        return false;
    }

    @Override
    protected boolean renamesAtomically() {
        return false;
    }

    @AfterEach
    void close() {
        storage.close();
    }
}
