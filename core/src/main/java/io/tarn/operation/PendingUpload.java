package io.tarn.operation;

import io.tarn.storage.FileStatus;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.ScratchDirectory;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file for an object store or another file system. It is written locally, and sent only once it is whole. */
final class PendingUpload implements PendingOutput {

    private final Storage storage;
    private final Location target;
    private final boolean overwrite;
    private final ScratchDirectory scratch;
    private final OutputFile output;

    PendingUpload(Location target, boolean overwrite, Map<String, String> storageOptions) {
        this.storage = Storages.open(storageOptions);
        this.target = target;
        this.overwrite = overwrite;
        try {
            checkTarget();
            this.scratch = new ScratchDirectory();
        } catch (RuntimeException e) {
            storage.close();
            throw e;
        }
        this.output = new LocalStorage().create(Location.of(scratch.newFile()));
    }

    @Override
    public OutputFile output() {
        return output;
    }

    @Override
    public void publish() {
        output.close();
        // An object appears only once it is whole. Storage need not let a new file take the name of an old one.
        if (checkTarget() || storage.renamesAtomically(target)) {
            Location hidden = PendingOutput.hiddenIn(target.parent());
            try {
                storage.copy(output.location(), hidden);
                storage.moveFile(hidden, target);
            } catch (RuntimeException e) {
                Cleanup.after(e, () -> storage.delete(hidden));
                throw e;
            }
        } else {
            storage.copy(output.location(), target);
        }
        storage.sync(target.parent(), List.of(target));
    }

    /** Returns whether there is a file to replace. */
    private boolean checkTarget() {
        Optional<FileStatus> old = storage.status(target);
        if (old.filter(FileStatus::directory).isPresent()) {
            throw PendingOutput.noFile(target);
        }
        if (old.isPresent() && !overwrite) {
            throw PendingOutput.taken(target);
        }
        return old.isPresent();
    }

    @Override
    public void close() {
        try (storage;
                scratch) {
            output.close();
        }
    }
}
