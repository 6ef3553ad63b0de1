package io.tarn.internal.formattable;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.storage.Deletions;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Moves hidden files to their places, and takes them back if that or the step after it fails. */
record Publication(FormatTable table, List<StagedFiles.File> files) {
    /** Leaves out the files that an interrupted commit has published already, and refuses if that is all of them. */
    static Publication ofRest(FormatTable table, List<StagedFiles.File> files) {
        Storage storage = table.storage();
        List<StagedFiles.File> rest = Workers.requests()
                .map(files, file -> {
                    if (storage.fileExists(file.staged())) {
                        return Optional.of(file);
                    }
                    if (storage.fileExists(file.target())) {
                        return Optional.<StagedFiles.File>empty();
                    }
                    throw new TarnException(
                            ErrorCode.COMMIT_CONFLICT,
                            "Nothing was committed to " + table.name() + ": the file " + file.staged()
                                    + " is gone. Write its rows again.");
                })
                .stream()
                .flatMap(Optional::stream)
                .toList();
        if (rest.isEmpty() && !files.isEmpty()) {
            throw new TarnException(
                    ErrorCode.ALREADY_EXISTS, "These files were committed to " + table.name() + " before.");
        }
        return new Publication(table, rest);
    }

    /** After a failure other than {@code COMMIT_UNKNOWN}, all the files are hidden again. */
    void run(Runnable then) {
        Storage storage = table.storage();
        try {
            Workers.requests()
                    .forEach(
                            files.size(),
                            i -> storage.moveFile(
                                    files.get(i).staged(), files.get(i).target()));
            storage.sync(
                    table.location(),
                    files.stream().map(StagedFiles.File::target).toList());
            then.run();
        } catch (TarnException e) {
            try {
                Deletions.attemptAll(Workers.requests(), files.size(), i -> withdraw(files.get(i)));
            } catch (TarnException second) {
                e.addSuppressed(second);
                throw new TarnException(
                        ErrorCode.COMMIT_UNKNOWN,
                        table.name()
                                + " has all its old rows, and perhaps some of the new. Look before appending them again; an overwrite can be repeated. "
                                + e.getMessage(),
                        e);
            }
            throw e;
        }
    }

    private void withdraw(StagedFiles.File file) {
        Storage storage = table.storage();
        if (storage.fileExists(file.target())) {
            if (storage.fileExists(file.staged())) {
                storage.delete(file.target());
            } else {
                storage.moveFile(file.target(), file.staged());
            }
        }
    }

    /** Deletes hidden files. A failure only wastes space. */
    static void discard(Storage storage, List<Location> staged) {
        try {
            storage.deleteAll(staged);
        } catch (TarnException e) {
            LoggerFactory.getLogger(Publication.class).warn("A hidden file was left behind. {}", e.getMessage());
        }
    }
}
