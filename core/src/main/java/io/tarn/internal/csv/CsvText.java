package io.tarn.internal.csv;

import io.tarn.error.TarnException;
import io.tarn.storage.InputFile;

/** The bytes of a CSV file, and the names of places in it. Thread-safe. */
record CsvText(InputFile file, String name, long sizeBytes) {
    private static final int SCAN_BYTES = 256 * 1024;

    /** Reads into {@code spare} if that is long enough, with {@link ByteSearch#SLACK} to spare. */
    byte[] read(long position, int length, byte[] spare) {
        int needed = length + ByteSearch.SLACK;
        byte[] buffer = spare.length >= needed ? spare : new byte[needed];
        file.read(position, buffer, 0, length);
        return buffer;
    }

    /** Names the line of a byte. It reads the file up to there, so it is for errors. */
    String place(long position) {
        long line = 1;
        byte previous = 0;
        byte[] buffer = {};
        for (long start = 0; start < position; start += SCAN_BYTES) {
            int length = (int) Math.min(SCAN_BYTES, position - start);
            buffer = read(start, length, buffer);
            for (int i = 0; i < length; i++) {
                line += buffer[i] == '\r' || (buffer[i] == '\n' && previous != '\r') ? 1 : 0;
                previous = buffer[i];
            }
        }
        return name + ", line " + line;
    }

    TarnException malformed(long position, String column, String problem) {
        return TarnException.invalidData(place(position) + ", column " + column + ": " + problem);
    }
}
