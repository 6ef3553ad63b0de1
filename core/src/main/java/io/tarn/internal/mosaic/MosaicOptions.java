package io.tarn.internal.mosaic;

import io.tarn.internal.codec.Codec;
import io.tarn.internal.format.FormatOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How to write a file. */
record MosaicOptions(Codec codec, int zstdLevel, int bucketCount, List<String> statsColumns, long rowGroupBytes) {
    private static final Map<String, Codec> CODECS = Map.of("zstd", Codec.ZSTD, "none", Codec.NONE);
    private static final long MAX_ROW_GROUP_BYTES = 256 << 20;

    static MosaicOptions parse(Map<String, String> options) {
        return new MosaicOptions(
                FormatOptions.codec(options, FormatOptions.COMPRESSION, "Mosaic", CODECS),
                FormatOptions.ZSTD_LEVEL.get(options),
                FormatOptions.MOSAIC_BUCKETS.get(options),
                FormatOptions.MOSAIC_STATS_COLUMNS.find(options).stream()
                        .flatMap(names -> Stream.of(names.split(",", -1)))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList(),
                Math.min(
                        MAX_ROW_GROUP_BYTES,
                        FormatOptions.BLOCK_SIZE.find(options).orElse(MAX_ROW_GROUP_BYTES)));
    }
}
