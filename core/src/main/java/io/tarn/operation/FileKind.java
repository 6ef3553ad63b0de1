package io.tarn.operation;

import io.tarn.error.TarnException;
import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.text.Chunks;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The formats of the files that users load and export. */
enum FileKind {
    PARQUET,
    ORC,
    AVRO,
    CSV,
    TSV,
    JSON,
    JSONL;

    /** By a name's suffix, before that of any compression. */
    static Optional<FileKind> ofName(String name) {
        return Optional.ofNullable(
                switch (suffixOf(name)) {
                    case "parquet", "parq" -> PARQUET;
                    case "orc" -> ORC;
                    case "avro" -> AVRO;
                    case "csv" -> CSV;
                    case "tsv", "tab" -> TSV;
                    case "json" -> JSON;
                    case "jsonl", "ndjson" -> JSONL;
                    default -> null;
                });
    }

    /** By the first bytes of a file whose name does not tell. */
    static FileKind ofContent(String name, byte[] start) {
        String text = new String(
                start,
                Chunks.markLength(start, start.length),
                start.length - Chunks.markLength(start, start.length),
                StandardCharsets.ISO_8859_1);
        if (text.startsWith("PAR1")) {
            return PARQUET;
        }
        if (text.startsWith("Obj\1")) {
            return AVRO;
        }
        if (text.startsWith("ORC") && text.chars().anyMatch(c -> c < '\t')) {
            return ORC;
        }
        if (!Set.of("", "txt", "text", "psv", "dat").contains(suffixOf(name))) {
            throw TarnException.unsupported(
                    "Cannot load " + name
                            + ": it is not named as CSV, TSV, JSON, Parquet, ORC or Avro. Save it as one of those, or say which it is with --format.");
        }
        return text.stripLeading().matches("(?s)(\\{|\\[\\s*[{\\]]).*") ? JSON : CSV;
    }

    boolean isText() {
        return compareTo(CSV) >= 0;
    }

    FileFormat format() {
        return FileFormats.named(name());
    }

    private static String suffixOf(String path) {
        String name = path.substring(
                path.lastIndexOf('/') + 1,
                path.length() - StreamCodec.ofFile(path).suffix().length());
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }
}
