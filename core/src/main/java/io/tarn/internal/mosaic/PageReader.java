package io.tarn.internal.mosaic;

import io.tarn.data.BytesVector;
import io.tarn.data.Dictionary;
import io.tarn.data.Vector;
import io.tarn.internal.concurrent.Allowance;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes a page, some rows at a time. */
final class PageReader {
    /** Once decoded: its id and the value or its span. */
    private static final long BYTES_EACH_VALUE = Integer.BYTES + Long.BYTES;

    private final Page page;
    private final Input data;
    private final int entryCount;

    /** The dictionary or constant. Where the page has nulls, one follows them. */
    private final Vector entries;

    private final @Nullable Dictionary dictionary;
    private final boolean mayHoldNulls;
    private int done;
    private int largestCount;
    private long idBit;
    private boolean[] nulls = {};
    private int[] ids = {};
    private @Nullable Vector last;

    PageReader(Page page) {
        this.page = page;
        data = page.data().copy();
        mayHoldNulls = page.hasNulls() || page.encoding() == Encoding.ALL_NULL;
        Input header = page.header().copy();
        entryCount = page.encoding() == Encoding.DICTIONARY
                ? header.readCount()
                : page.encoding() == Encoding.CONSTANT ? 1 : 0;
        boolean[] lastIsNull = new boolean[entryCount + 1];
        lastIsNull[entryCount] = true;
        entries = mayHoldNulls
                ? page.coding().read(header, entryCount + 1, lastIsNull, null)
                : page.coding().read(header, entryCount, null, null);
        dictionary =
                entries instanceof BytesVector bytes ? new Dictionary(entryCount, bytes.data(), bytes.spans()) : null;
    }

    int remaining() {
        return page.count() - done;
    }

    long sizeBytes() {
        return page.sizeBytes();
    }

    /** The next rows, until the next call. */
    Vector next(int count) {
        if (count > remaining()) {
            throw ReadFailure.corrupt("its lists hold more elements than it has");
        }
        if (count > largestCount) {
            Allowance.spend(BYTES_EACH_VALUE * (count - largestCount));
            largestCount = count;
        }
        boolean[] flags = mayHoldNulls ? readNulls(count) : null;
        done += count;
        if (page.encoding() == Encoding.PLAIN) {
            last = page.coding().read(data, count, flags, last);
        } else if (dictionary != null) {
            last = new BytesVector(count, dictionary, readIds(count, flags, 0), flags);
        } else {
            last = entries.take(readIds(count, flags, entryCount), 0, count, last);
        }
        return last;
    }

    private boolean[] readNulls(int count) {
        nulls = nulls.length < count ? new boolean[count] : nulls;
        if (page.hasNulls()) {
            byte[] bits = page.nulls().bytes().array();
            int start = page.nulls().position();
            for (int i = 0, row = done; i < count; i++, row++) {
                nulls[i] = ((bits[start + (row >>> 3)] >> (row & 7)) & 1) != 0;
            }
        } else {
            Arrays.fill(nulls, 0, count, true);
        }
        return nulls;
    }

    private int[] readIds(int count, boolean @Nullable [] flags, int idOfNull) {
        ids = ids.length < count ? new int[count] : ids;
        int width = Page.idBits(entryCount);
        for (int row = 0; row < count; row++) {
            if (flags != null && flags[row]) {
                ids[row] = idOfNull;
                continue;
            }
            ids[row] = data.bitsAt(idBit, width);
            idBit += width;
            if (ids[row] >= entryCount) {
                throw ReadFailure.corrupt("a value is missing from its dictionary");
            }
        }
        return ids;
    }
}
