package io.tarn.internal.mosaic;

import io.tarn.internal.codec.Codec;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.options.Option;
import java.util.List;
import java.util.Map;

/** How to write a file. */
record MosaicOptions(Codec codec, int zstdLevel, int bucketCount, List<String> statsColumns, long rowGroupBytes) {
    private static final Map<String, Codec> CODECS = Map.of("zstd", Codec.ZSTD, "none", Codec.NONE);
    private static final long MAX_ROW_GROUP_BYTES = 256 << 20;

    static MosaicOptions parse(Map<String, String> options) {
        return new MosaicOptions(
                FormatOptions.codec(options, FormatOptions.COMPRESSION, "Mosaic", CODECS),
                FormatOptions.ZSTD_LEVEL.get(options),
                FormatOptions.MOSAIC_BUCKETS.get(options),
                Option.names(FormatOptions.MOSAIC_STATS_COLUMNS.find(options).orElse("")),
                Math.min(
                        MAX_ROW_GROUP_BYTES,
                        FormatOptions.BLOCK_SIZE.find(options).orElse(MAX_ROW_GROUP_BYTES)));
    }
}
