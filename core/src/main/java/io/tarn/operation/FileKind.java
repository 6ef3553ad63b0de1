package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.storage.InputFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** The formats of the files that users load and export. */
enum FileKind {
    PARQUET,
    CSV;

    private static final byte[] PARQUET_MAGIC = {'P', 'A', 'R', '1'};

    /** By the name of a file to load, or else by its first bytes, since Parquet files often have no suffix. */
    static FileKind ofInput(Path path, InputFile file) {
        return switch (suffixOf(path)) {
            case "csv", "tsv", "psv", "tab", "txt" -> CSV;
            case "parquet" -> PARQUET;
            default -> {
                byte[] start = new byte[(int) Math.min(file.sizeBytes(), PARQUET_MAGIC.length)];
                file.read(0, start, 0, start.length);
                if (!Arrays.equals(start, PARQUET_MAGIC)) {
                    throw TarnException.unsupported(
                            "Cannot load " + path
                                    + ": Tarn loads Parquet, and uncompressed CSV named .csv, .tsv or .txt. Convert or rename the file.");
                }
                yield PARQUET;
            }
        };
    }

    static FileKind ofOutput(Path path) {
        return switch (suffixOf(path)) {
            case "csv" -> CSV;
            case "parquet" -> PARQUET;
            default ->
                throw TarnException.unsupported(
                        "Cannot tell what to write to " + path + ". End its name in .parquet or .csv.");
        };
    }

    private static String suffixOf(Path path) {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }
}
