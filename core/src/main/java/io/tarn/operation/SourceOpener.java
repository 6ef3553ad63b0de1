package io.tarn.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.csv.CsvFile;
import io.tarn.internal.csv.CsvHints;
import io.tarn.internal.csv.EmptyRows;
import io.tarn.internal.jsonrows.JsonRowsFile;
import io.tarn.internal.text.FileStreams;
import io.tarn.internal.text.TextFile;
import io.tarn.storage.InputFile;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import java.io.FileInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Opens the files that a user names, whatever their place, compression and format. Closing it closes them. */
final class SourceOpener implements AutoCloseable {
    private static final int MAGIC_BYTES = 64;

    private final LoadInput input;
    private final CsvHints hints;
    private final Charset encoding;
    private final EmptyRows emptyRows;
    private final Storage storage;
    private final LocalCopies copies;
    private final ProgressListener progress;
    private final List<InputFile> opened = new ArrayList<>();

    SourceOpener(LoadInput input, EmptyRows emptyRows, ProgressListener progress) {
        this.input = input;
        this.hints = input.csvHints();
        this.encoding = input.encoding();
        this.emptyRows = emptyRows;
        this.progress = progress;
        this.copies = new LocalCopies(progress);
        this.storage = Storages.open(input.storageOptions());
    }

    List<SourceFile> open(String given, Consumer<String> notes) {
        if (given.equals("-")) {
            String name = "standard input";
            return List.of(open(name, copies.copy(name, input::standardInput, encoding), true, notes));
        }
        return FoundFile.expand(storage, given).stream()
                .map(file -> FolderColumns.of(open(file, notes), file.folders()))
                .toList();
    }

    private SourceFile open(FoundFile file, Consumer<String> notes) {
        Location location = file.location();
        if (location.isLocal() && !Files.isRegularFile(LocalStorage.pathOf(location))) {
            return open(
                    file.name(),
                    copies.copy(
                            file.name(),
                            () -> new FileInputStream(
                                    LocalStorage.pathOf(location).toFile()),
                            encoding),
                    true,
                    notes);
        }
        // Text is read more than once, so text that is far away is fetched.
        Optional<FileKind> kind = input.format().or(() -> FileKind.ofName(file.name()));
        boolean isCopied = StreamCodec.ofFile(file.name()) != StreamCodec.NONE;
        return open(
                file.name(),
                isCopied
                        ? copy(file.name(), location, kind.map(FileKind::isText).orElse(true) ? encoding : UTF_8)
                        : location,
                isCopied,
                notes);
    }

    private SourceFile open(String name, Location location, boolean isCopy, Consumer<String> notes) {
        FileKind kind = input.format().or(() -> FileKind.ofName(name)).orElseGet(() -> {
            try (InputFile file = storage.open(location)) {
                return FileKind.ofContent(name, TextFile.plain(file, name).read(0, MAGIC_BYTES));
            }
        });
        boolean needsCopy = kind.isText() && !isCopy && (!location.isLocal() || !encoding.equals(UTF_8));
        Location readable = needsCopy ? copy(name, location, encoding) : location;
        return switch (kind) {
            case PARQUET -> TypedSourceFile.ofParquet(name, keepOpen(readable));
            case ORC, AVRO -> TypedSourceFile.of(name, kind.format(), () -> storage.open(readable));
            case JSON, JSONL ->
                new JsonSourceFile(name, new JsonRowsFile(keepOpen(readable), name, hints.notations()), progress);
            case CSV, TSV -> CsvSourceFile.of(name, CsvFile.open(keepOpen(readable), name, hints), emptyRows, notes);
        };
    }

    private Location copy(String name, Location location, Charset charset) {
        try (InputFile file = storage.open(location)) {
            file.willReadAll();
            return copies.copy(name, () -> FileStreams.reading(file, 0, file.sizeBytes()), charset);
        }
    }

    private InputFile keepOpen(Location location) {
        InputFile file = storage.open(location);
        opened.add(file);
        return file;
    }

    @Override
    public void close() {
        try (storage;
                copies) {
            opened.forEach(InputFile::close);
        }
    }
}
