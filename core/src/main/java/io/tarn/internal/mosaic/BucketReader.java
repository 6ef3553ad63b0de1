package io.tarn.internal.mosaic;

import io.tarn.internal.codec.Codec;
import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches the wanted pages of one bucket of one row group. */
final class BucketReader {
    private final InputFile file;
    private final Codec codec;
    private final BucketShape shape;
    private final BitSet wanted;
    private final RowGroup.@Nullable Extent extent;
    private final int[] counts;

    /** Where each page starts and the last one ends, if they are compressed one by one. */
    private final long @Nullable [] slots;

    private long heldBytes;

    /**
     * Reads the directory, if there is one.
     *
     * @param extent absent for a bucket that holds only nulls
     */
    BucketReader(
            InputFile file,
            Codec codec,
            BucketShape shape,
            BitSet wanted,
            RowGroup.@Nullable Extent extent,
            int rowCount) {
        this.file = file;
        this.codec = codec;
        this.shape = shape;
        this.wanted = wanted;
        this.extent = extent;
        counts = new int[shape.pageCount()];
        Arrays.fill(counts, 0, shape.columnCount(), rowCount);
        slots = extent != null && extent.plainBytes() == 0 ? readDirectory(extent.range()) : null;
    }

    private long[] readDirectory(ByteRange range) {
        long length = (shape.childCount() > 0 ? Short.BYTES : 0)
                + (long) Integer.BYTES * (shape.childCount() + shape.pageCount());
        check(codec == Codec.ZSTD && length <= range.length());
        Input in = Input.of(file, range.position(), length);
        check(shape.childCount() == 0 || in.readByte() + (in.readByte() << Byte.SIZE) == shape.childCount());
        for (int page = shape.columnCount(); page < counts.length; page++) {
            counts[page] = Integer.reverseBytes(in.readInt());
            check(counts[page] >= 0);
        }
        long[] starts = new long[counts.length + 1];
        starts[0] = range.position() + length;
        for (int page = 0; page < counts.length; page++) {
            starts[page + 1] = starts[page] + Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
        }
        check(starts[counts.length] == range.end());
        return starts;
    }

    /** What {@link #read} will fetch. */
    List<ByteRange> ranges() {
        long[] starts = slots;
        if (starts == null) {
            return extent == null ? List.of() : List.of(extent.range());
        }
        return wanted.stream()
                .mapToObj(page -> new ByteRange(starts[page], starts[page + 1] - starts[page]))
                .filter(range -> range.length() > 0)
                .toList();
    }

    /**
     * The pages by index, of which those that are not wanted may be missing.
     *
     * @param heldBefore what other buckets of the row group take
     */
    Page[] read(long heldBefore) {
        heldBytes = heldBefore;
        if (extent != null && slots == null) {
            return split(expand(
                    Input.of(file, extent.range().position(), extent.range().length()), extent.plainBytes()));
        }
        Page[] pages = new Page[counts.length];
        wanted.stream().forEach(page -> pages[page] = readSlot(page));
        return pages;
    }

    /** What this bucket and those before it take. */
    long heldBytes() {
        return heldBytes;
    }

    private Input expand(Input block, long length) {
        heldBytes += Math.min(length, Blocks.MAX_BYTES);
        Blocks.checkHeld(heldBytes);
        return Blocks.expand(codec, block, length);
    }

    private Page readSlot(int page) {
        ValueCoding coding = shape.coding(page);
        if (slots == null || slots[page] == slots[page + 1]) {
            return Page.ofNulls(coding, counts[page]);
        }
        Input slot = Input.of(file, slots[page], slots[page + 1] - slots[page]);
        long length = slot.readVarint();
        Input in = expand(slot, length);
        Encoding encoding = Encoding.of(in.readByte());
        boolean hasNulls = (in.readByte() & 1) != 0;
        Input header = Page.sliceHeader(in, coding, encoding);
        Page read = Page.read(
                in, coding, counts[page], encoding, header, Page.sliceNulls(in, counts[page], encoding, hasNulls));
        in.checkEnd("a page");
        return read;
    }

    private Page[] split(Input in) {
        check(shape.childCount() == 0
                || (in.readVarint() == shape.columnCount() && in.readVarint() == shape.childCount()));
        for (int page = shape.columnCount(); page < counts.length; page++) {
            counts[page] = in.readUpTo(Integer.MAX_VALUE, "a number of elements");
        }
        Input tags = in.slice(Page.bytesFor(2L * counts.length));
        Input nullFlags = in.slice(Page.bytesFor(counts.length));
        Encoding[] encodings = new Encoding[counts.length];
        Arrays.setAll(encodings, page -> Encoding.of(tags.bitsAt(2L * page, 2)));
        Input[] headers = new Input[counts.length];
        Arrays.fill(headers, Page.NOTHING);
        for (Encoding encoding : List.of(Encoding.CONSTANT, Encoding.DICTIONARY)) {
            for (int page = 0; page < counts.length; page++) {
                if (encodings[page] == encoding) {
                    headers[page] = Page.sliceHeader(in, shape.coding(page), encoding);
                }
            }
        }
        Input[] nulls = new Input[counts.length];
        Arrays.setAll(
                nulls, page -> Page.sliceNulls(in, counts[page], encodings[page], nullFlags.bitsAt(page, 1) != 0));
        Page[] pages = new Page[counts.length];
        Arrays.setAll(
                pages,
                page -> Page.read(in, shape.coding(page), counts[page], encodings[page], headers[page], nulls[page]));
        in.checkEnd("a bucket");
        return pages;
    }

    private static void check(boolean holds) {
        if (!holds) {
            throw ReadFailure.corrupt("a bucket does not fit the schema or the index");
        }
    }
}
