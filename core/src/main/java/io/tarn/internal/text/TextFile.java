package io.tarn.internal.text;

import io.tarn.error.TarnException;
import io.tarn.internal.codec.StreamCodec;
import io.tarn.storage.InputFile;

/**
 * The text of a file, and the names of places in it. Positions count the bytes after decompression. Thread-safe.
 *
 * @param name what errors call the file
 */
public record TextFile(InputFile file, String name, StreamCodec codec, LineEnd lineEnd) {
    private static final int SCAN_BYTES = 64 * 1024;

    /** A file of a format table, whose suffix says how it is compressed. */
    public static TextFile of(InputFile file, LineEnd lineEnd) {
        return new TextFile(
                file,
                file.location().toString(),
                StreamCodec.ofFile(file.location().name()),
                lineEnd);
    }

    public static TextFile plain(InputFile file, String name) {
        return new TextFile(file, name, StreamCodec.NONE, LineEnd.USUAL);
    }

    public long sizeBytes() {
        return file.sizeBytes();
    }

    /** Up to so many bytes of a file that is not compressed. */
    public byte[] read(long position, int maxLength) {
        byte[] text = new byte[(int) Math.min(maxLength, sizeBytes() - position)];
        file.read(position, text, 0, text.length);
        return text;
    }

    /** The start of the first line at or after a position, in a file that is not compressed. */
    public long lineStart(long position) {
        for (long from = position - 1; from >= 0 && from < sizeBytes(); from += SCAN_BYTES) {
            byte[] text = read(from, SCAN_BYTES + 1);
            int found = lineEnd.find(text, 0, text.length);
            if (found < Math.min(SCAN_BYTES, text.length)) {
                return from + found + lineEnd.lengthAt(text, found, text.length);
            }
        }
        return position == 0 ? 0 : sizeBytes();
    }

    /** The position after any byte-order mark and so many lines, or else the end of a file that is not compressed. */
    public long afterLines(int count) {
        int left = count;
        try (Chunks chunks = new Chunks(this, 0, sizeBytes(), SCAN_BYTES, this::afterLastLine)) {
            while (chunks.next()) {
                int end = chunks.length();
                int at = 0;
                for (; left > 0 && (at = lineEnd.find(chunks.text(), at, end)) < end; left--) {
                    at += lineEnd.lengthAt(chunks.text(), at, end);
                }
                if (left == 0) {
                    return chunks.position() + at;
                }
            }
        }
        return sizeBytes();
    }

    /** Names the line of a byte. It reads the file up to there, so it is for errors. */
    public String place(long position) {
        long line = 1;
        try (Chunks chunks = new Chunks(this, 0, sizeBytes(), SCAN_BYTES, this::afterLastLine)) {
            while (chunks.position() + chunks.length() < position && chunks.next()) {
                byte[] text = chunks.text();
                int end = (int) Math.min(chunks.length(), position - chunks.position());
                for (int i = lineEnd.find(text, 0, end); i < end; line++) {
                    i = lineEnd.find(text, i + lineEnd.lengthAt(text, i, end), end);
                }
            }
        }
        return name + ", line " + line;
    }

    public TarnException malformed(long position, String column, String problem) {
        return TarnException.invalidData(place(position) + ", column " + column + ": " + problem);
    }

    /** Counting needs no whole lines, only whole line ends. */
    private int afterLastLine(byte[] text, int length) {
        int after = lineEnd.afterLast(text, 0, length, length);
        return after > 0 ? after : length - 1;
    }
}
