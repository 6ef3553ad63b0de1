package io.tarn.internal.text;

import io.tarn.internal.textform.Utf8;

/** Walks over the lines of some chunks. */
public final class Lines {
    private final Chunks chunks;
    private final LineEnd lineEnd;
    private final Utf8 utf8 = new Utf8();
    private int firstInvalid;
    private int start;
    private int end;
    private int next;

    public Lines(Chunks chunks) {
        this.chunks = chunks;
        this.lineEnd = chunks.file().lineEnd();
    }

    /** Moves to the next chunk if this one has no more lines. Returns false at the end. */
    public boolean fill() {
        if (next < chunks.length()) {
            return true;
        }
        boolean more = chunks.next();
        next = 0;
        firstInvalid = utf8.findInvalid(chunks.text(), 0, chunks.length());
        return more;
    }

    /** Moves to the next line of this chunk, if there is one. */
    public boolean next() {
        if (next >= chunks.length()) {
            return false;
        }
        start = next;
        endsAt(lineEnd.find(chunks.text(), start, chunks.length()));
        return true;
    }

    /**
     * Moves to the start of the next line without looking for its end, if that is a line feed or carriage return and the
     * chunk is all valid UTF-8. The caller then says where it {@linkplain #endsAt ends}.
     */
    public boolean nextUnended() {
        if (next >= chunks.length() || firstInvalid >= 0 || !lineEnd.isUsual()) {
            return false;
        }
        start = next;
        return true;
    }

    public void endsAt(int position) {
        end = position;
        next = end + lineEnd.lengthAt(chunks.text(), end, chunks.length());
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public boolean isUtf8() {
        return firstInvalid < 0 || end <= firstInvalid || utf8.findInvalid(chunks.text(), start, end) < 0;
    }

    /** Names the current line. */
    public String place() {
        return chunks.file().place(chunks.position() + start);
    }
}
