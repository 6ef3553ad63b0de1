package io.tarn.internal.mosaic;

import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.internal.codec.Codec;
import io.tarn.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.Stream;

/** Collects one bucket of one row group. */
final class BucketWriter {
    /** Smaller pages compress badly alone. */
    private static final int MIN_SEPARATE_PAGE_BYTES = 32 << 10;

    private static final int MAX_SEPARATE_CHILDREN = 0xFFFF;

    private final BucketShape shape;
    private final PageBuffer[] buffers;

    /** @param plainBytes 0 if the pages are compressed one by one */
    record Encoded(Output content, int plainBytes) {}

    BucketWriter(BucketShape shape) {
        this.shape = shape;
        buffers = new PageBuffer[shape.pageCount()];
        Arrays.setAll(buffers, page -> new PageBuffer(shape.coding(page)));
    }

    /** About how many bytes the first {@code count} values take before they are encoded, and one at least for each. */
    static long weigh(DataType type, Vector values, int count) {
        long bytes = ValueCoding.of(type).weigh(values, count);
        if (values instanceof ListVector lists) {
            List<DataType> types = BucketShape.childrenOf(type);
            for (int i = 0; i < types.size(); i++) {
                bytes += weigh(types.get(i), childrenOf(lists).get(i), lists.offsets()[count]);
            }
        }
        return bytes;
    }

    private static List<Vector> childrenOf(ListVector lists) {
        return lists.elements() instanceof RowVector entries ? entries.fields() : List.of(lists.elements());
    }

    void add(int column, Vector values) {
        add(Arrays.stream(shape.pagesOf(column)).iterator(), values, values.size());
    }

    private void add(PrimitiveIterator.OfInt pages, Vector values, int count) {
        PageBuffer buffer = buffers[pages.nextInt()];
        if (values instanceof ListVector lists) {
            int[] lengths = new int[count];
            Arrays.setAll(lengths, row -> lists.offsets()[row + 1] - lists.offsets()[row]);
            buffer.add(new IntVector(count, lengths, lists.nulls()), count);
            for (Vector child : childrenOf(lists)) {
                add(pages, child, lists.offsets()[count]);
            }
        } else {
            buffer.add(values, count);
        }
    }

    Encoded finish(MosaicOptions options) {
        List<Page> pages = Stream.of(buffers).map(PageBuffer::finish).toList();
        long bytes = pages.stream().mapToLong(Page::sizeBytes).sum();
        Output content = new Output();
        if (options.codec() == Codec.ZSTD
                && bytes / pages.size() >= MIN_SEPARATE_PAGE_BYTES
                && shape.childCount() <= MAX_SEPARATE_CHILDREN) {
            writeSeparately(pages, options, content);
            return new Encoded(content, 0);
        }
        Output plain = joined(pages, bytes);
        Blocks.compress(options, plain, content);
        return new Encoded(content, plain.size());
    }

    private Output joined(List<Page> pages, long bytes) {
        Output out = new Output();
        out.reserve(bytes + 6L * pages.size() + 10);
        if (shape.childCount() > 0) {
            out.putVarint(shape.columnCount());
            out.putVarint(shape.childCount());
            pages.stream().skip(shape.columnCount()).forEach(child -> out.putVarint(child.count()));
        }
        Output encodings = new Output();
        Output nullFlags = new Output();
        for (int i = 0; i < pages.size(); i++) {
            encodings.putBits(2L * i, 2, pages.get(i).encoding().tag());
            nullFlags.putBits(i, 1, pages.get(i).hasNulls() ? 1 : 0);
        }
        out.put(encodings.asInput());
        out.put(nullFlags.asInput());
        for (Encoding encoding : List.of(Encoding.CONSTANT, Encoding.DICTIONARY)) {
            pages.stream().filter(page -> page.encoding() == encoding).forEach(page -> out.put(page.header()));
        }
        pages.forEach(page -> out.put(page.nulls()));
        pages.forEach(page -> out.put(page.data()));
        return out;
    }

    /** The directory's numbers, unlike all others, are little-endian. */
    private void writeSeparately(List<Page> pages, MosaicOptions options, Output out) {
        if (shape.childCount() > 0) {
            out.reserve(Short.BYTES).putShort(Short.reverseBytes((short) shape.childCount()));
            pages.stream()
                    .skip(shape.columnCount())
                    .forEach(child -> out.reserve(Integer.BYTES).putInt(Integer.reverseBytes(child.count())));
        }
        int directory = out.size();
        out.reserve((long) Integer.BYTES * pages.size()).position(directory + Integer.BYTES * pages.size());
        for (int i = 0; i < pages.size(); i++) {
            Page page = pages.get(i);
            if (page.encoding() != Encoding.ALL_NULL) {
                Output plain = new Output();
                plain.reserve(2 + page.sizeBytes())
                        .put((byte) page.encoding().tag())
                        .put((byte) (page.hasNulls() ? 1 : 0));
                List.of(page.header(), page.nulls(), page.data()).forEach(plain::put);
                int start = out.size();
                out.putVarint(plain.size());
                Blocks.compress(options, plain, out);
                out.reserve(0).putInt(directory + Integer.BYTES * i, Integer.reverseBytes(out.size() - start));
            }
        }
    }
}
