package io.tarn.internal.manifest;

import io.tarn.internal.avro.AvroCodec;
import io.tarn.internal.options.Option;
import java.util.List;
import java.util.Locale;

/** The options that shape manifest files. */
public final class ManifestOptions {
    static final Option<Long> TARGET_FILE_SIZE =
            Option.size("manifest.target-file-size", "8 mb", "The size at which a new manifest is started.");
    public static final Option<AvroCodec> COMPRESSION = new Option<>(
            "manifest.compression",
            "zstd",
            "How manifests are compressed.",
            "one of zstd, snappy, deflate, none",
            ManifestOptions::codec);

    public static final List<Option<?>> ALL = List.of(TARGET_FILE_SIZE, COMPRESSION);

    private ManifestOptions() {}

    private static AvroCodec codec(String text) {
        String name = text.strip().toUpperCase(Locale.ROOT);
        return switch (name) {
            case "ZSTD" -> AvroCodec.ZSTANDARD;
            case "NONE" -> AvroCodec.NULL;
            default -> AvroCodec.valueOf(name);
        };
    }
}
