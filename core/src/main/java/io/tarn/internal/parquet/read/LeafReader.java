package io.tarn.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Collects the levels and values of one primitive field for the rows of a batch. Rows are numbered within the row
 * group, and must be asked for in ascending order; pages that hold none of them are not read.
 */
abstract sealed class LeafReader permits FlatLeafReader, RepeatedLeafReader {
    /** Roughly the most text or binary that a batch may stand for through a dictionary. */
    private static final long MAX_CODED_BYTES = 4 << 20;

    private static final int SKIP_STEP = 4096;

    final FileField field;
    final Levels levels = new Levels();
    final ValueDecoder values;
    /** The next row to be read or skipped. */
    long row;
    /** The first row that does not start in the current page. */
    long pageEndRow;

    private final Workspace workspace;
    private final Cursor page = new Cursor();
    private final RunDecoder definitions = new RunDecoder();
    private Footer.@Nullable RowGroup group;
    private @Nullable PageReader pages;
    private @Nullable Vector dictionary;

    LeafReader(Workspace workspace, FileField field) {
        this.workspace = workspace;
        this.field = field;
        this.values = ValueDecoder.of(workspace, field);
    }

    static LeafReader of(Workspace workspace, FileField field) {
        return field.repetitionLevel() == 0
                ? new FlatLeafReader(workspace, field)
                : new RepeatedLeafReader(workspace, field);
    }

    void enter(Footer.RowGroup rowGroup) {
        group = rowGroup;
        pages = null;
        dictionary = null;
        row = 0;
        pageEndRow = 0;
    }

    /** How many rows from {@code first} on fit a batch: at least one, and at most {@code wanted}. */
    abstract int limit(long first, int wanted);

    /** Adds rows to the batch. */
    abstract void append(long first, int count);

    /** Forgets the batch, once its vectors are made. */
    final void clear() {
        levels.count = 0;
        levels.valueCount = 0;
        values.size = 0;
    }

    final PageReader pages() {
        if (pages == null) {
            pages = new PageReader(workspace, workspace.footer.chunk(requireNonNull(group), field));
        }
        return pages;
    }

    /** The entries of the chunk's dictionary, as physical values. */
    final Vector dictionary() {
        if (dictionary == null) {
            dictionary = values.loadDictionary(pages());
        }
        return dictionary;
    }

    /** The most values that a batch should take from a page, given the size of the dictionary entries it uses. */
    final long codedLimit(PageHeader header) {
        if (!Encodings.usesDictionary(header.encoding)) {
            return Integer.MAX_VALUE;
        }
        PageHeader entries = pages().dictionary();
        return Math.max(1, MAX_CODED_BYTES * entries.valueCount / Math.max(1, entries.uncompressedBytes));
    }

    /** Reads the next page, and starts the decoders of its levels and values. */
    final PageHeader loadPage(@Nullable RunDecoder repetitions) {
        values.leavePage();
        PageHeader header = pages().pass();
        if (Encodings.usesDictionary(header.encoding)) {
            dictionary();
        }
        page.reset(pages().load(header, page.data), 0, header.uncompressedBytes);
        startLevels(repetitions, field.repetitionLevel(), header, header.repetitionEncoding, header.repetitionBytes);
        startLevels(definitions, field.definedLevel(), header, header.definitionEncoding, header.definitionBytes);
        values.enterPage(header.encoding, page);
        return header;
    }

    private void startLevels(@Nullable RunDecoder decoder, int max, PageHeader header, int encoding, int length) {
        int width = Integer.SIZE - Integer.numberOfLeadingZeros(max);
        if (decoder == null || max == 0) {
            page.take(length);
        } else if (header.type == PageHeader.DATA_V2) {
            decoder.start(page, length, width);
        } else if (encoding == Encodings.RLE) {
            decoder.start(page, page.readLittleEndian(Integer.BYTES), width);
        } else if (encoding == Encodings.BIT_PACKED) {
            decoder.startLegacyLevels(page, header.valueCount, width);
        } else {
            throw Encodings.refuse(encoding);
        }
    }

    /** Adds the page's next entries to the batch. */
    final void readEntries(int count) {
        int present = readDefinitions(count);
        values.read(present);
        levels.count += count;
        levels.valueCount += present;
    }

    final void skipEntries(int count) {
        int present = 0;
        for (int left = count; left > 0; left -= SKIP_STEP) {
            present += readDefinitions(Math.min(left, SKIP_STEP));
        }
        values.skip(present);
    }

    /** Decodes levels behind those of the batch, and returns how many have a value. */
    private int readDefinitions(int count) {
        int max = field.definedLevel();
        if (max == 0) {
            return count;
        }
        levels.definitions = Buffers.fit(levels.definitions, (long) levels.count + count);
        return definitions.readLevels(levels.definitions, levels.count, count, max, max);
    }
}
