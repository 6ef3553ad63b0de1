package io.tarn.internal.parquet.write;

import io.tarn.internal.codec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** The finished pages of one leaf in one row group: compressed, with their headers. */
final class Chunk {
    /**
     * @param sizeBytes as stored, with the header
     * @param bounds shortened; absent if the page has only nulls
     */
    record Page(
            Encoding encoding,
            int sizeBytes,
            int rows,
            int nulls,
            @Nullable Bounds bounds) {}

    /** At this level zstd does little more than copy. */
    private static final int STORING_LEVEL = -1000;

    private static final int MIN_SAVING_DIVISOR = 32;
    private static final int MIN_TELLING_BYTES = 4096;
    private static final int PAGES_PER_TRIAL = 8;

    private final Leaf leaf;
    private final Settings settings;
    private final List<byte[]> content = new ArrayList<>(2);
    private final List<Page> pages = new ArrayList<>(1);
    private @Nullable Bounds bounds;
    private int dictionaryBytes;
    private long entries;
    private long nulls;
    private long compressedBytes;
    private long uncompressedBytes;
    /** Of the data pages in the latest encoding that were compressed at the table's level. */
    private long squeezedBytes;

    private long savedBytes;

    Chunk(Leaf leaf, Settings settings) {
        this.leaf = leaf;
        this.settings = settings;
    }

    void addDataPage(ByteSink plain, ValueEncoder.Encoded values, int rows, int entryCount, int nullCount) {
        if (!pages.isEmpty() && pages.get(pages.size() - 1).encoding() != values.encoding()) {
            squeezedBytes = 0;
            savedBytes = 0;
        }
        boolean squeezes = isWorthSqueezing();
        byte[] page = seal(PageType.DATA_PAGE, plain, entryCount, values.encoding(), squeezes);
        if (squeezes) {
            squeezedBytes += plain.size();
            savedBytes += plain.size() - page.length;
        }
        Bounds exact = values.bounds();
        content.add(page);
        pages.add(new Page(values.encoding(), page.length, rows, nullCount, exact == null ? null : exact.shortened()));
        bounds = Bounds.union(bounds, exact);
        entries += entryCount;
        nulls += nullCount;
    }

    /** Packed numbers often do not shrink, and finding that out takes zstd ten times as long as storing them. */
    private boolean isWorthSqueezing() {
        return settings.level() > 1
                || squeezedBytes < MIN_TELLING_BYTES
                || savedBytes * MIN_SAVING_DIVISOR > squeezedBytes
                || pages.size() % PAGES_PER_TRIAL == 0;
    }

    /** Takes the pages of a chunk without a dictionary. */
    void addAll(Chunk later) {
        content.addAll(later.content);
        pages.addAll(later.pages);
        bounds = Bounds.union(bounds, later.bounds);
        entries += later.entries;
        nulls += later.nulls;
        compressedBytes += later.compressedBytes;
        uncompressedBytes += later.uncompressedBytes;
    }

    void addDictionaryPage(ByteSink plain, int entryCount) {
        byte[] page = seal(PageType.DICTIONARY_PAGE, plain, entryCount, Encoding.PLAIN, true);
        content.add(0, page);
        dictionaryBytes = page.length;
    }

    private byte[] seal(PageType type, ByteSink plain, int count, Encoding encoding, boolean squeezes) {
        Scratch scratch = Scratch.get();
        Codec codec = settings.codec();
        byte[] compressed = scratch.compressed().reserve(codec.maxCompressedLength(plain.size()));
        int size = codec.compress(
                plain.data(), 0, plain.size(), compressed, 0, squeezes ? settings.level() : STORING_LEVEL);
        CRC32 checksum = new CRC32();
        checksum.update(compressed, 0, size);

        ByteSink header = scratch.header();
        ThriftWriter thrift = new ThriftWriter(header);
        thrift.begin(); // PageHeader
        thrift.i32(1, type.getValue());
        thrift.i32(2, plain.size());
        thrift.i32(3, size);
        thrift.i32(4, (int) checksum.getValue());
        thrift.begin(type == PageType.DATA_PAGE ? 5 : 7); // DataPageHeader or DictionaryPageHeader
        thrift.i32(1, count);
        thrift.i32(2, encoding.getValue());
        if (type == PageType.DATA_PAGE) {
            thrift.i32(3, Encoding.RLE.getValue()); // definition levels
            thrift.i32(4, Encoding.RLE.getValue()); // repetition levels
        }
        thrift.end();
        thrift.end();

        byte[] page = new byte[header.size() + size];
        System.arraycopy(header.data(), 0, page, 0, header.size());
        System.arraycopy(compressed, 0, page, header.size(), size);
        compressedBytes += page.length;
        uncompressedBytes += header.size() + plain.size();
        return page;
    }

    /** The pages in file order, until {@link #dropContent()}. */
    List<byte[]> content() {
        return content;
    }

    /** Keeps only what the footer needs. */
    void dropContent() {
        content.clear();
    }

    Leaf leaf() {
        return leaf;
    }

    /** The data pages. */
    List<Page> pages() {
        return pages;
    }

    /** Exact; absent if the chunk has only nulls. */
    @Nullable
    Bounds bounds() {
        return bounds;
    }

    /** The stored size of the dictionary page; 0 if there is none. */
    int dictionaryBytes() {
        return dictionaryBytes;
    }

    /** The number of values and nulls. */
    long entries() {
        return entries;
    }

    long nulls() {
        return nulls;
    }

    long compressedBytes() {
        return compressedBytes;
    }

    long uncompressedBytes() {
        return uncompressedBytes;
    }
}
