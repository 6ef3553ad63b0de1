package io.tarn.storage;

/** An open file, read by position. Reads may come from several threads. */
public interface InputFile extends AutoCloseable {
    Location location();

    long sizeBytes();

    /** Reads exactly {@code length} bytes; a file that ends before them is reported as corrupt. */
    void read(long position, byte[] buffer, int offset, int length);

    @Override
    void close();
}
