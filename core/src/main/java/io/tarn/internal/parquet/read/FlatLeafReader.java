package io.tarn.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Reads a leaf that is in no list, so that each entry is a row. */
final class FlatLeafReader extends LeafReader {
    /**
     * The most text or binary that a batch takes from each side of a page's end. Crossing it costs a copy, and never
     * crossing it would leave tiny batches where many columns end their pages at different rows.
     */
    private static final long MAX_COPIED_BYTES = 64 * 1024;

    private @Nullable PageHeader current;

    FlatLeafReader(Workspace workspace, FileField field) {
        super(workspace, field);
    }

    @Override
    int limit(long first, int wanted) {
        if (!(values instanceof BytesDecoder)) {
            return wanted;
        }
        seek(first);
        PageHeader header = requireNonNull(current);
        long most = Math.min(wanted, codedLimit(header));
        long left = pageEndRow - row;
        if (left < most && left <= copyLimit(header)) {
            PageHeader next = pages().peek();
            left += Math.min(next.valueCount, Math.min(copyLimit(next), codedLimit(next)));
        }
        return (int) Math.min(most, left);
    }

    private static long copyLimit(PageHeader header) {
        return MAX_COPIED_BYTES * header.valueCount / Math.max(1, header.uncompressedBytes);
    }

    @Override
    void append(long first, int count) {
        for (long next = first, end = first + count; next < end; next = row) {
            seek(next);
            int length = (int) (Math.min(end, pageEndRow) - row);
            readEntries(length);
            row += length;
        }
    }

    /** Moves to a row, with its page loaded. */
    private void seek(long target) {
        if (target >= pageEndRow) {
            PageReader pages = pages();
            row = pages.jumpTo(target, pageEndRow);
            while (row + pages.peek().valueCount <= target) {
                row += pages.pass().valueCount;
            }
            current = loadPage(null);
            pageEndRow = row + current.valueCount;
        }
        if (target > row) {
            skipEntries((int) (target - row));
            row = target;
        }
    }
}
