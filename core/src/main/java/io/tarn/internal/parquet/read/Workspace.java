package io.tarn.internal.parquet.read;

import io.tarn.internal.format.NameMatch;
import java.util.zip.CRC32;

/** What the columns of one reader share: the file, and memory that each needs only for a moment. */
final class Workspace {
    final Footer footer;
    final NameMatch names;
    final CRC32 checksum = new CRC32();
    byte[] compressed = Buffers.NO_BYTES;
    private int[] ints = Buffers.NO_INTS;
    private long[] longs = Buffers.NO_LONGS;

    Workspace(Footer footer, NameMatch names) {
        this.names = names;
        this.footer = footer;
    }

    long[] longs(int count) {
        longs = Buffers.fit(longs, count);
        return longs;
    }

    int[] ints(int count) {
        ints = Buffers.fit(ints, count);
        return ints;
    }
}
