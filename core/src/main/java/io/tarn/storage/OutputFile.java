package io.tarn.storage;

/** A new file, written from start to end by one thread at a time. Writes are not buffered, so make them large. */
public interface OutputFile extends AutoCloseable {
    Location location();

    /** The bytes written so far. */
    long position();

    void write(byte[] buffer, int offset, int length);

    default void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    /** Says that {@link Storage#sync} will follow, so that a disk may start on the file while it is still written. */
    default void expectSync() {}

    /** Gives up the file in place of closing it. Returns whether a part of it remains, for the caller to delete. */
    default boolean abandon() {
        close();
        return true;
    }

    /** Completes the file. It survives a power cut only after {@link Storage#sync}. */
    @Override
    void close();
}
