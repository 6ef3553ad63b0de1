package io.tarn.operation;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A local file that is written under a hidden name beside its target, and deleted unless it is published. */
final class PendingFile implements PendingOutput {
    private final Storage storage = new LocalStorage();
    private final Path target;
    private final boolean overwrite;
    private final OutputFile output;

    PendingFile(Path target, boolean overwrite) {
        this.target = target;
        this.overwrite = overwrite;
        Path folder = target.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder)) {
            throw TarnException.notFound("Cannot write " + target + ": its folder does not exist. Create it first.");
        }
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw PendingOutput.noFile(target);
        }
        if (!overwrite && Files.exists(target)) {
            throw PendingOutput.taken(target);
        }
        this.output = storage.create(PendingOutput.hiddenIn(new Location(folder.toString())));
    }

    @Override
    public OutputFile output() {
        return output;
    }

    @Override
    public void publish() {
        output.close();
        storage.sync(output.location().parent(), List.of(output.location()));
        Path hidden = LocalStorage.pathOf(output.location());
        try {
            if (overwrite) {
                keepPermissions(hidden);
                Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.move(hidden, target);
            }
        } catch (FileAlreadyExistsException e) {
            throw PendingOutput.taken(target);
        } catch (IOException e) {
            throw new TarnException(ErrorCode.STORAGE, "Cannot write " + target + ": " + e.getMessage() + ".", e);
        }
    }

    /** A private file stays private when it is replaced. */
    private void keepPermissions(Path hidden) throws IOException {
        if (Files.exists(target)
                && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(hidden, Files.getPosixFilePermissions(target));
        }
    }

    @Override
    public void close() {
        try {
            output.close();
        } finally {
            storage.delete(output.location());
        }
    }
}
