package io.tarn.internal.parquet.read;

import io.tarn.error.ErrorCode;
import io.tarn.internal.codec.Codec;
import io.tarn.internal.codec.CodecException;
import org.jspecify.annotations.Nullable;

/** Walks the pages of one chunk. It reads a page only when asked, and with it the header of the next. */
final class PageReader {
    private static final int USUAL_HEADER_BYTES = 64;
    private static final int MAX_HEADER_BYTES = 64 << 20;
    /** A larger page must agree with the chunk's own size before memory is set aside for it. */
    private static final int TRUSTED_PAGE_BYTES = 4 << 20;

    private final Workspace workspace;
    private final FileBytes file;
    private final Chunk chunk;
    private final Codec codec;

    private long position;
    private long valuesPassed;
    private @Nullable PageHeader next;
    private @Nullable PageHeader dictionary;
    private @Nullable OffsetIndex index;

    /** Bytes of the file in which a header is expected. */
    private byte[] window = Buffers.NO_BYTES;

    private long windowPosition = -1;
    private int windowBytes;
    private int headerBytes = USUAL_HEADER_BYTES;

    PageReader(Workspace workspace, Chunk chunk) {
        this.workspace = workspace;
        this.file = workspace.footer.bytes();
        this.chunk = chunk;
        this.codec = chunk.codec();
        this.position = chunk.start();
    }

    Chunk chunk() {
        return chunk;
    }

    /** Whether a data page follows. Not known after {@link #jumpTo}. */
    boolean hasNext() {
        return valuesPassed < chunk.valueCount;
    }

    /** The header of the next page that holds values. */
    PageHeader peek() {
        while (next == null) {
            PageHeader header = readHeader(position);
            if (header.isData() && header.valueCount > 0) {
                if (header.valueCount > chunk.valueCount - valuesPassed) {
                    throw ReadFailure.corrupt("its pages hold more values than the footer says");
                }
                next = header;
            } else {
                if (header.type == PageHeader.DICTIONARY && position == chunk.start()) {
                    dictionary = header;
                }
                position = header.end();
            }
        }
        return next;
    }

    /** Moves past the next page without reading its body. */
    PageHeader pass() {
        PageHeader header = peek();
        next = null;
        position = header.end();
        valuesPassed += header.valueCount;
        return header;
    }

    /**
     * Makes the page that holds a row the next one, if the chunk has an offset index and that page lies ahead.
     *
     * @param nextRow the row with which the next page starts
     * @return the row with which the next page starts now
     */
    long jumpTo(long row, long nextRow) {
        if (row == nextRow || !chunk.hasOffsetIndex()) {
            return nextRow;
        }
        if (index == null) {
            index = new OffsetIndex(file, chunk);
        }
        int page = index.pageOf(row);
        if (index.firstRow(page) <= nextRow) {
            return nextRow;
        }
        next = null;
        position = index.position(page);
        return index.firstRow(page);
    }

    PageHeader dictionary() {
        if (dictionary == null) {
            PageHeader first = readHeader(chunk.start());
            if (first.type != PageHeader.DICTIONARY) {
                throw ReadFailure.corrupt("its dictionary is missing");
            }
            dictionary = first;
        }
        return dictionary;
    }

    /** Reads, verifies and decompresses a page to the start of {@code buffer}, or of a larger one, which is returned. */
    byte[] load(PageHeader header, byte[] buffer) {
        int length = header.compressedBytes;
        if (header.uncompressedBytes > Math.max(TRUSTED_PAGE_BYTES, chunk.uncompressedBytes)) {
            throw corruptPage(header, "is larger than its column", null);
        }
        int extra = header.end() == position && next == null ? bytesAt(position, headerBytes) : 0;
        byte[] stored = file.read(header.bodyPosition, length + extra, workspace.compressed);
        workspace.compressed = stored;
        if (extra > 0) {
            window = Buffers.fit(window, extra);
            System.arraycopy(stored, length, window, 0, extra);
            windowPosition = position;
            windowBytes = extra;
        }
        if (header.hasChecksum) {
            workspace.checksum.reset();
            workspace.checksum.update(stored, 0, length);
            if ((int) workspace.checksum.getValue() != header.checksum) {
                throw corruptPage(header, "fails its checksum", null);
            }
        }
        return decompress(header, stored, buffer);
    }

    private byte[] decompress(PageHeader header, byte[] stored, byte[] buffer) {
        Codec used = header.isCompressed ? codec : Codec.NONE;
        int levelBytes = header.repetitionBytes + header.definitionBytes;
        int storedBytes = header.compressedBytes - levelBytes;
        int plainBytes = header.uncompressedBytes - levelBytes;
        try {
            if (header.uncompressedBytes > buffer.length) {
                used.checkClaim(stored, levelBytes, storedBytes, plainBytes);
            }
            byte[] page = Buffers.fit(buffer, header.uncompressedBytes);
            System.arraycopy(stored, 0, page, 0, levelBytes);
            // A page without values may have no compressed bytes at all.
            if (plainBytes > 0) {
                used.decompress(stored, levelBytes, storedBytes, page, levelBytes, plainBytes);
            }
            return page;
        } catch (CodecException e) {
            throw corruptPage(header, "cannot be decompressed", e);
        }
    }

    /** A header's length is not recorded, and statistics can make it long: try ever more bytes. */
    private PageHeader readHeader(long at) {
        if (at < chunk.start() || at - chunk.start() >= chunk.compressedBytes) {
            throw ReadFailure.corrupt("its pages hold fewer values than the footer says");
        }
        for (int wanted = headerBytes; ; wanted *= 4) {
            int length = bytesAt(at, wanted);
            if (windowPosition != at || windowBytes < length) {
                window = file.read(at, length, window);
                windowPosition = at;
                windowBytes = length;
            }
            ThriftReader in = new ThriftReader(window, 0, windowBytes);
            try {
                PageHeader header = new PageHeader(in, at);
                headerBytes = Math.max(headerBytes, in.position + in.position / 4);
                return header;
            } catch (ReadFailure e) {
                if (length < wanted || wanted >= MAX_HEADER_BYTES) {
                    throw e;
                }
            }
        }
    }

    private int bytesAt(long at, int wanted) {
        return (int) Math.max(0, Math.min(wanted, file.footerPosition() - at));
    }

    private static ReadFailure corruptPage(PageHeader header, String problem, @Nullable Throwable cause) {
        return new ReadFailure(
                ErrorCode.CORRUPT_FILE, "the page at byte " + header.bodyPosition + " " + problem, cause);
    }
}
