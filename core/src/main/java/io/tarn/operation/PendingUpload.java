package io.tarn.operation;

import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.ScratchDirectory;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import java.util.List;
import java.util.Map;

/** A file for an object store or another file system. It is written locally, and sent only once it is whole. */
final class PendingUpload implements PendingOutput {
    private static final int BUFFER_BYTES = 1 << 20;

    private final Storage storage;
    private final Location target;
    private final ScratchDirectory scratch;
    private final OutputFile output;

    PendingUpload(Location target, boolean overwrite, Map<String, String> storageOptions) {
        this.storage = Storages.open(storageOptions);
        this.target = target;
        try {
            if (!overwrite && storage.exists(target)) {
                throw PendingOutput.taken(target);
            }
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
        try (InputFile whole = new LocalStorage().open(output.location());
                OutputFile remote = storage.create(target)) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (long sent = 0; sent < whole.sizeBytes(); sent += buffer.length) {
                int length = (int) Math.min(buffer.length, whole.sizeBytes() - sent);
                whole.read(sent, buffer, 0, length);
                remote.write(buffer, 0, length);
            }
        }
        storage.sync(target.parent(), List.of(target));
    }

    @Override
    public void close() {
        try (storage;
                scratch) {
            output.close();
        }
    }
}
