package io.tarn.internal.parquet.write;

import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.options.Option;
import java.util.List;

/** The table options that shape a Parquet file. */
public final class ParquetOptions {
    /** The values of {@link #COMPRESSION}. */
    public enum Compression {
        ZSTD,
        SNAPPY,
        GZIP,
        LZ4,
        LZ4_RAW,
        NONE,
        UNCOMPRESSED
    }

    /** The values of {@link #ENCODING}. */
    public enum ValueEncoding {
        AUTO,
        PLAIN
    }

    /** {@link FormatOptions#COMPRESSION}, as Parquet reads it. */
    public static final Option<Compression> COMPRESSION =
            Option.choice(FormatOptions.COMPRESSION.key(), Compression.ZSTD, "How pages are compressed.");

    public static final Option<Long> BLOCK_SIZE = Option.size(
            "parquet.block.size",
            "128 mb",
            "The largest row group. One also ends at about a million rows, or when the writer's memory is full.");
    public static final Option<Long> PAGE_SIZE =
            Option.size("parquet.page.size", "256 kb", "About the largest page, before compression.");
    public static final Option<Boolean> DICTIONARY = Option.flag(
            "parquet.enable.dictionary", true, "Whether columns with few distinct values get a dictionary.");
    public static final Option<ValueEncoding> ENCODING = Option.choice(
            "tarn.parquet.encoding",
            ValueEncoding.AUTO,
            "'auto' uses the smaller and faster delta encodings; 'plain' avoids them, for old Parquet readers.");

    public static final List<Option<?>> ALL = List.of(BLOCK_SIZE, PAGE_SIZE, DICTIONARY, ENCODING);

    private ParquetOptions() {}
}
