package io.tarn.internal.deletion;

import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** One vector in an index file: its length, a magic number and bitmap of that length, and their checksum. */
final class VectorCoding {
    static final byte FILE_VERSION = 1;
    static final int FRAME_BYTES = 2 * Integer.BYTES;

    private static final int MAGIC_32 = 0x5e43f2d0;
    private static final int MAGIC_64 = 0xd1d33964;

    private VectorCoding() {}

    static byte[] encode(RoaringBitmap rows, boolean wide) {
        rows.runOptimize();
        int length = Integer.BYTES + (wide ? Long.BYTES + Integer.BYTES : 0) + rows.serializedSizeInBytes();
        ByteBuffer frame =
                ByteBuffer.allocate(length + FRAME_BYTES).putInt(length).putInt(wide ? MAGIC_64 : MAGIC_32);
        if (wide) {
            // One bitmap, for the positions whose high word is 0.
            frame.putLong(Long.reverseBytes(1)).putInt(0);
        }
        rows.serialize(frame);
        return frame.putInt(Integer.BYTES + length, checksum(frame.array(), length))
                .array();
    }

    static RoaringBitmap decode(byte[] bytes, Location indexFile, String dataFileName) {
        try {
            return decode(bytes);
        } catch (RuntimeException e) {
            throw TarnException.corruptFile(indexFile, "the deletion vector of " + dataFileName + " is damaged", e);
        }
    }

    private static RoaringBitmap decode(byte[] bytes) {
        ByteBuffer frame = ByteBuffer.wrap(bytes);
        int length = frame.getInt();
        if (frame.getInt(Integer.BYTES + length) != checksum(bytes, length)) {
            throw new IllegalArgumentException("wrong checksum");
        }
        int magic = frame.getInt();
        RoaringBitmap rows = new RoaringBitmap();
        if (magic == MAGIC_64) {
            long bitmaps = Long.reverseBytes(frame.getLong());
            if (bitmaps == 0) {
                return rows;
            }
            if (bitmaps > 1 || frame.getInt() != 0) {
                throw new IllegalArgumentException("positions beyond 32 bits");
            }
        } else if (magic != MAGIC_32) {
            throw new IllegalArgumentException("unknown kind");
        }
        try {
            rows.deserialize(frame);
        } catch (IOException e) {
            throw new IllegalArgumentException("bad bitmap", e);
        }
        // The library also objects to a sound bitmap that could have been stored smaller.
        if (!rows.validate() && !isAscending(rows)) {
            throw new IllegalArgumentException("rows out of order");
        }
        return rows;
    }

    private static boolean isAscending(RoaringBitmap rows) {
        long count = 0;
        int last = -1;
        for (IntIterator each = rows.getIntIterator(); each.hasNext(); count++) {
            int row = each.next();
            if (row <= last || !rows.contains(row)) {
                return false;
            }
            last = row;
        }
        return count == rows.getLongCardinality();
    }

    private static int checksum(byte[] frame, int length) {
        CRC32 crc = new CRC32();
        crc.update(frame, Integer.BYTES, length);
        return (int) crc.getValue();
    }
}
