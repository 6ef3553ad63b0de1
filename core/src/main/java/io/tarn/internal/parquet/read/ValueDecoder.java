package io.tarn.internal.parquet.read;

import io.tarn.data.Vector;
import io.tarn.error.ErrorCode;
import io.tarn.types.Layout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Collects a batch's non-null values from one page after another, as their physical type. */
abstract sealed class ValueDecoder permits IntDecoder, LongDecoder, BytesDecoder {
    private static final int DISCARD_STEP = 1024;

    final Workspace workspace;
    final Cursor page = new Cursor();
    final RunDecoder runs = new RunDecoder();
    final DeltaDecoder deltas = new DeltaDecoder();
    /** See {@link FileField#valueBytes()}. */
    final int valueBytes;
    /** How to decode the current page, which may be simpler than what its header says. */
    int encoding;
    /** The values collected so far. */
    int size;

    /** Whether values were skipped since the first of the batch. */
    boolean hasGaps;

    private boolean isStarted;
    private byte[] interleaved = Buffers.NO_BYTES;

    ValueDecoder(Workspace workspace, FileField leaf) {
        this.workspace = workspace;
        this.valueBytes = leaf.valueBytes();
    }

    static ValueDecoder of(Workspace workspace, FileField leaf) {
        Layout layout = leaf.physicalType().layout();
        if (layout == Layout.BYTES) {
            return new BytesDecoder(workspace, leaf);
        }
        return layout == Layout.INT ? new IntDecoder(workspace, leaf) : new LongDecoder(workspace, leaf);
    }

    /** Loads a chunk's dictionary, and returns its entries. */
    final Vector loadDictionary(PageReader pages) {
        PageHeader header = pages.dictionary();
        if (header.encoding != Encodings.PLAIN && header.encoding != Encodings.PLAIN_DICTIONARY) {
            throw Encodings.refuse(header.encoding);
        }
        if ((long) header.valueCount * Math.max(1, valueBytes) > header.uncompressedBytes) {
            throw ReadFailure.corrupt("its dictionary is shorter than its header says");
        }
        return decodeDictionary(pages, header);
    }

    /** Called before the current page's bytes are overwritten. */
    void leavePage() {}

    /** The page is not looked at until a value is wanted: one of only nulls may be empty. */
    final void enterPage(int pageEncoding, Cursor values) {
        encoding = Encodings.usesDictionary(pageEncoding) ? Encodings.RLE_DICTIONARY : pageEncoding;
        page.reset(values.data, values.position, values.end);
        isStarted = false;
    }

    final void read(int count) {
        if (count > 0) {
            ensureStarted();
            decode(count);
            size += count;
        }
    }

    final void skip(int count) {
        if (count == 0) {
            return;
        }
        ensureStarted();
        hasGaps = true;
        if (encoding == Encodings.RLE_DICTIONARY || encoding == Encodings.RLE) {
            runs.skip(count);
        } else if (encoding == Encodings.PLAIN && valueBytes > 0) {
            page.take((long) count * valueBytes);
        } else {
            for (int left = count; left > 0; left -= DISCARD_STEP) {
                discard(Math.min(left, DISCARD_STEP));
            }
        }
    }

    private void ensureStarted() {
        if (isStarted) {
            return;
        }
        isStarted = true;
        if (encoding == Encodings.RLE_DICTIONARY) {
            int width = page.readByte();
            runs.start(page, page.remaining(), width);
        } else if (encoding == Encodings.BYTE_STREAM_SPLIT && valueBytes > 0) {
            interleaveStreams();
        } else {
            start();
        }
    }

    /** Turns a BYTE_STREAM_SPLIT page into a plain one. */
    private void interleaveStreams() {
        int length = page.remaining();
        if (length % valueBytes != 0) {
            throw Cursor.endsEarly();
        }
        interleaved = Buffers.fit(interleaved, length);
        int source = page.position;
        for (int stream = 0; stream < Math.min(valueBytes, length); stream++) {
            for (int target = stream; target < length; target += valueBytes) {
                interleaved[target] = page.data[source++];
            }
        }
        page.reset(interleaved, 0, length);
        encoding = Encodings.PLAIN;
    }

    static ReadFailure unknownEntry(@Nullable Throwable cause) {
        return new ReadFailure(ErrorCode.CORRUPT_FILE, "a page refers to an entry that its dictionary lacks", cause);
    }

    /** The next plain values of the page. */
    final ByteBuffer takePlain(int count) {
        int from = page.take((long) count * valueBytes);
        return ByteBuffer.wrap(page.data, from, page.position - from).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The page of a dictionary whose entries are about to be copied. */
    static ByteBuffer loadEntries(PageReader pages, PageHeader header) {
        return ByteBuffer.wrap(pages.load(header, Buffers.NO_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    }

    abstract Vector decodeDictionary(PageReader pages, PageHeader header);

    /** Prepares for the current page's encoding, or refuses it. */
    abstract void start();

    /** Decodes values to the slots from {@link #size}. */
    abstract void decode(int count);

    /** Passes values that can only be passed by decoding them. */
    void discard(int count) {
        decode(count);
    }

    /** The collected values, moved apart to leave zeros at the null slots. */
    abstract Vector finish(Slots slots);
}
