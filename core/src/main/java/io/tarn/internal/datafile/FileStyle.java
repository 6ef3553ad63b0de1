package io.tarn.internal.datafile;

import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FormatOptions;
import io.tarn.schema.TableSchema;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * How one sort of file is named and encoded.
 *
 * @param options the table's, with this sort's codec as {@code file.compression}
 */
record FileStyle(String prefix, FileFormat format, Map<String, String> options) {
    static FileStyle ofData(Map<String, String> options) {
        return new FileStyle(
                DataFileOptions.PREFIX.get(options), FileFormats.named(FormatOptions.FORMAT.get(options)), options);
    }

    static FileStyle ofChangelog(Map<String, String> options) {
        return new FileStyle(
                DataFileOptions.CHANGELOG_PREFIX.get(options),
                FileFormats.named(
                        FormatOptions.CHANGELOG_FORMAT.find(options).orElse(FormatOptions.FORMAT.get(options))),
                withCodec(
                        options,
                        FormatOptions.CHANGELOG_COMPRESSION.find(options).orElse(codec(options))));
    }

    /** Another format gets the default codec, since it may not have the table's. */
    static FileStyle preferring(FileFormat preferred, String prefix, TableSchema schema) {
        FileStyle usual = ofData(schema.options());
        boolean fits = schema.columns().fields().stream()
                .allMatch(column -> preferred.objectionTo(column).isEmpty());
        return fits && !preferred.equals(usual.format)
                ? new FileStyle(prefix, preferred, withCodec(schema.options(), codec(Map.of())))
                : new FileStyle(prefix, usual.format, usual.options);
    }

    String suffix() {
        String codec = !FormatOptions.COMPRESSION_IN_NAME.get(options)
                ? ""
                : switch (codec(options)) {
                    case "none", "uncompressed", "null" -> "";
                    case "zstd", "zstandard" -> ".zst";
                    case "gzip" -> ".gz";
                    case "snappy", "lz4", "lz4-raw", "lz4_raw", "zlib", "deflate", "lzo" -> "." + codec(options);
                    default -> ""; // Overridden by the format's own option, or about to be refused.
                };
        return codec + "." + format.name();
    }

    private static String codec(Map<String, String> options) {
        return FormatOptions.COMPRESSION.get(options).strip().toLowerCase(Locale.ROOT);
    }

    private static Map<String, String> withCodec(Map<String, String> options, String codec) {
        Map<String, String> changed = new HashMap<>(options);
        changed.put(FormatOptions.COMPRESSION.key(), codec);
        return changed;
    }
}
