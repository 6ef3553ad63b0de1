package io.tarn.internal.hadoop;

import static io.tarn.testing.Failures.assertFails;

import io.tarn.error.ErrorCode;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.StorageContract;
import io.tarn.testing.Warehouses;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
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

    /** Hadoop's way to fail without an exception. */
    public static final class Refusing extends RawLocalFileSystem {
        @Override
        public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to) {
            return false;
        }

        @Override
        public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) {
            return false;
        }
    }

    @Test
    void aRefusalIsAFailure() {
        Location table = root().child("t");
        storage.replace(table.child("file"), new byte[1]);
        try (Storage refusing = Storages.open(Warehouses.with(
                options(),
                Map.of(
                        "hadoop.fs.file.impl",
                        Refusing.class.getName(),
                        "hadoop.fs.file.impl.disable.cache",
                        "true")))) {
            assertFails(ErrorCode.STORAGE, () -> refusing.renameDirectory(table, root().child("u")), "refused");
            assertFails(
                    ErrorCode.STORAGE, () -> refusing.createExclusively(table.child("new"), new byte[1]), "refused");
            assertFails(ErrorCode.STORAGE, () -> refusing.delete(table.child("file")), "refused");
            assertFails(ErrorCode.STORAGE, () -> refusing.deleteDirectory(table), "refused");
        }
    }
}
