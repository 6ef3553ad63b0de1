package io.tarn.internal.parquet.read;

/** Reads a leaf within a list. A row starts at each repetition level of 0, and may run on into the next page. */
final class RepeatedLeafReader extends LeafReader {
    /** Keeps a batch of long lists within the CPU's cache. */
    private static final long MAX_BATCH_ENTRIES = 32 * 1024;

    private final RunDecoder decoder = new RunDecoder();
    private byte[] pageRepetitions = Buffers.NO_BYTES;
    private int pageEntries;
    private int position;
    private long maxEntries;

    RepeatedLeafReader(Workspace workspace, FileField field) {
        super(workspace, field);
        levels.repeats = true;
    }

    @Override
    void enter(Footer.RowGroup rowGroup) {
        super.enter(rowGroup);
        pageEntries = 0;
        position = 0;
    }

    @Override
    int limit(long first, int wanted) {
        seek(first);
        if (position == pageEntries) {
            nextPage(true);
        }
        int end = (int) Math.min(pageEntries, position + maxEntries);
        long rows = end == pageEntries ? pageEndRow - row : rowsStartingBefore(end, wanted) - 1;
        return (int) Math.max(1, Math.min(wanted, rows));
    }

    @Override
    void append(long first, int count) {
        seek(first);
        advance(count, true);
    }

    private void seek(long target) {
        if (target >= pageEndRow && pages().chunk().hasOffsetIndex()) {
            row = pages().jumpTo(target, pageEndRow);
            pageEndRow = row;
            position = pageEntries;
        }
        if (target > row) {
            advance(target - row, false);
        }
    }

    /** Reads or skips whole rows. */
    private void advance(long rows, boolean keep) {
        // Only an offset index promises that no row is split between pages.
        boolean pagesSplitRows = !pages().chunk().hasOffsetIndex();
        for (long end = row + rows; ; ) {
            if (position == pageEntries) {
                if (row == end && !(pagesSplitRows && pages().hasNext())) {
                    return;
                }
                nextPage(row == 0 || !pagesSplitRows);
            }
            int stop = end >= pageEndRow ? pageEntries : startOfRow((int) (end - row));
            consume(stop - position, keep);
            row = Math.min(end, pageEndRow);
            if (stop < pageEntries) {
                return;
            }
        }
    }

    private void consume(int count, boolean keep) {
        if (keep) {
            levels.repetitions = Buffers.fit(levels.repetitions, (long) levels.count + count);
            System.arraycopy(pageRepetitions, position, levels.repetitions, levels.count, count);
            readEntries(count);
        } else {
            skipEntries(count);
        }
        position += count;
    }

    private void nextPage(boolean startsRow) {
        PageHeader header = loadPage(decoder);
        pageEntries = header.valueCount;
        position = 0;
        maxEntries = Math.min(MAX_BATCH_ENTRIES, codedLimit(header));
        pageRepetitions = Buffers.fit(pageRepetitions, pageEntries);
        pageEndRow = row + decoder.readLevels(pageRepetitions, 0, pageEntries, field.repetitionLevel(), 0);
        if (pageEndRow > pages().chunk().rowCount || (startsRow && pageRepetitions[0] != 0)) {
            throw ReadFailure.corrupt("a page's lists do not fit its rows");
        }
    }

    /** Stops counting once there are more than enough. */
    private int rowsStartingBefore(int end, int enough) {
        int rows = 0;
        for (int at = position; at < end && rows <= enough; at += Long.BYTES) {
            rows += Long.bitCount(rowStarts(at) & Bits.mask(8 * Math.min(Long.BYTES, end - at)));
        }
        return rows;
    }

    /** The entry that starts a row of this page, after {@code rows} others have started. */
    private int startOfRow(int rows) {
        int at = position;
        int left = rows;
        long starts = rowStarts(at);
        while (Long.bitCount(starts) <= left) {
            left -= Long.bitCount(starts);
            at += Long.BYTES;
            starts = rowStarts(at);
        }
        for (; left > 0; left--) {
            starts &= starts - 1;
        }
        return at + Long.numberOfTrailingZeros(starts) / 8;
    }

    private long rowStarts(int at) {
        return Bits.bytesEqualTo(Bits.word(pageRepetitions, at), 0);
    }
}
