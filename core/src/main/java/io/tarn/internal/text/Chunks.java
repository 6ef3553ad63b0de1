package io.tarn.internal.text;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.concurrent.Allowance;
import io.tarn.internal.textform.ByteSearch;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads a stretch of a file that starts and ends between rows, in pieces of whole rows. It leaves the file open. */
public final class Chunks implements AutoCloseable {
    public static final int MAX_ROW_BYTES = 16 << 20;
    public static final int USUAL_BYTES = 256 * 1024;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    /** Knows where a format's rows end. */
    public interface RowEnds {
        /** The position after the last whole row, or 0. The text starts with a row, and more of it may follow. */
        int afterLastRow(byte[] text, int length);
    }

    private final TextFile file;
    private final RowEnds rowEnds;
    private final InputStream input;
    private byte[] text;
    private long position;
    private int length;
    private int filled;
    private boolean exhausted;

    /** The range counts the bytes as stored, so that of a compressed file must be all of it. */
    public Chunks(TextFile file, long from, long to, int chunkBytes, RowEnds rowEnds) {
        this.file = file;
        this.rowEnds = rowEnds;
        this.position = from;
        // An empty file holds no rows, whatever its suffix.
        StreamCodec codec = from == to ? StreamCodec.NONE : file.codec();
        int capacity = codec == StreamCodec.NONE ? (int) Math.min(chunkBytes, to - from + 1) : chunkBytes;
        this.text = new byte[Math.max(capacity, BYTE_ORDER_MARK.length) + ByteSearch.SLACK];
        try {
            this.input = codec.decompress(FileStreams.reading(file.file(), from, to));
        } catch (IOException e) {
            throw damaged(e);
        }
    }

    /** How many bytes at the start of a file are a byte-order mark. */
    public static int markLength(byte[] text, int length) {
        return ByteSearch.startsWith(text, 0, length, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    }

    /** Moves to the next chunk, if there is one. */
    public boolean next() {
        drop(length);
        fill();
        if (position == 0) {
            drop(markLength(text, filled));
            fill();
        }
        while (!exhausted && (length = rowEnds.afterLastRow(text, filled)) == 0) {
            if (filled >= MAX_ROW_BYTES) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        file.place(position) + ": the row exceeds the limit of " + (MAX_ROW_BYTES >> 20)
                                + " MB. Look for a quote that is never closed, or keep such large values in Parquet.");
            }
            int grown = Math.min(2 * filled, MAX_ROW_BYTES) + ByteSearch.SLACK;
            Allowance.spend((long) grown - text.length);
            text = Arrays.copyOf(text, grown);
            fill();
        }
        length = exhausted ? filled : length;
        return length > 0;
    }

    /** The chunk is the first {@link #length()} bytes, which the caller may change. */
    public byte[] text() {
        return text;
    }

    public int length() {
        return length;
    }

    /** Where in the file the chunk starts. */
    public long position() {
        return position;
    }

    public TextFile file() {
        return file;
    }

    private void drop(int count) {
        System.arraycopy(text, count, text, 0, filled - count);
        filled -= count;
        position += count;
        length = 0;
    }

    private void fill() {
        int capacity = text.length - ByteSearch.SLACK;
        try {
            filled += exhausted ? 0 : input.readNBytes(text, filled, capacity - filled);
        } catch (TarnException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
        exhausted = filled < capacity;
    }

    private TarnException damaged(Exception cause) {
        return TarnException.corruptFile(
                file.name(),
                "it cannot be decompressed as " + file.codec().suffix() + " (" + cause.getMessage() + ")",
                cause);
    }

    @Override
    public void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw damaged(e);
        }
    }
}
