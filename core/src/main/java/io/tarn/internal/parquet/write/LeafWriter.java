package io.tarn.internal.parquet.write;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;

/** Cuts a leaf column into pages, each of whole rows, and collects them into column chunks. */
final class LeafWriter {
    /** A page that is cut, but whose values wait for the choice of an encoding. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Cut(byte[] levels, int rows, int entries, int firstValue, int endValue) {}

    private final Leaf leaf;
    private final Settings settings;
    private final Levels levels;
    private final ValueEncoder encoder;
    private final List<Cut> cuts = new ArrayList<>(1);
    /** Pages without values, which wait for the next one that has some. */
    private final List<Cut> emptyCuts = new ArrayList<>();

    private Chunk chunk;
    /** Whether the last page with values held dictionary ids. */
    private boolean coded;
    /** The rows that the current band still lacks. */
    private int bandRoom;

    private int pageRows;
    private long pageBytes;
    private long cutBytes;
    private int cutValues;
    private int values;

    LeafWriter(Leaf leaf, Settings settings) {
        this.leaf = leaf;
        this.settings = settings;
        this.bandRoom = settings.bandRows();
        this.levels = new Levels(leaf);
        this.chunk = new Chunk(leaf, settings);
        this.encoder = switch (leaf.type().layout()) {
            case BYTES -> new BytesEncoder(leaf, settings);
            case WIDE -> new WideEncoder(leaf, settings);
            default -> new NumberEncoder(leaf, settings);
        };
    }

    /** Adds rows of the top-level column that holds this leaf. */
    void write(Vector column, int from, int to) {
        Vector vector = leaf.vectorIn(column);
        int row = from;
        int attempt = Batch.DEFAULT_ROWS;
        while (row < to) {
            if (bandRoom == 0 || room() <= settings.pageBytes() / 16) {
                endPage(false);
                bandRoom = bandRoom == 0 ? settings.bandRows() : bandRoom;
            }
            int rows = Math.min(attempt, Math.min(to - row, bandRoom));
            int firstSlot = leaf.slotOf(column, row);
            int endSlot = leaf.slotOf(column, row + rows);
            long size = encoder.sizeOf(vector, firstSlot, endSlot);
            if (size > room() && rows > 1) {
                attempt = (int) Math.max(1, rows * room() / size);
                continue;
            }
            int added = encoder.add(vector, firstSlot, endSlot);
            if (added == ValueEncoder.REFUSED) {
                endPage(false);
                continue;
            }
            if (!levels.add(column, row, row + rows, added)) {
                throw TarnException.invalidData(
                        "'" + leaf.name() + "' holds a null, which its type forbids. Give it a value.");
            }
            values += added;
            pageBytes += size;
            pageRows += rows;
            bandRoom -= rows;
            row += rows;
            attempt = Math.min(Batch.DEFAULT_ROWS, 8 * attempt);
        }
    }

    int rowsToBandEnd() {
        return bandRoom == 0 ? settings.bandRows() : bandRoom;
    }

    /** Whether a band has just ended, and pages from here on depend on nothing before them. */
    boolean readyForParts() {
        if (bandRoom > 0 || !(encoder instanceof BytesEncoder bytes) || !bytes.isFlat()) {
            return false;
        }
        endPage(false);
        return !coded && emptyCuts.isEmpty();
    }

    /** A writer of whole bands that come later in this chunk, for any thread. */
    LeafWriter newPart() {
        return new LeafWriter(leaf, settings.withoutDictionary());
    }

    void addPart(Chunk part) {
        chunk.addAll(part);
    }

    private long room() {
        return settings.pageBytes() - pageBytes;
    }

    private void endPage(boolean last) {
        if (pageRows > 0) {
            int entries = levels.count();
            ByteSink encoded = Scratch.get().plain();
            levels.drain(encoded);
            cuts.add(new Cut(encoded.toArray(), pageRows, entries, cutValues, values));
            cutBytes += encoded.size() + (long) Integer.BYTES * (values - cutValues);
            cutValues = values;
            pageRows = 0;
            pageBytes = 0;
        }
        if (!encoder.settle(last)) {
            return;
        }
        for (Cut cut : cuts) {
            if (cut.firstValue() == cut.endValue()) {
                emptyCuts.add(cut);
                continue;
            }
            ByteSink content = Scratch.get().plain();
            content.put(cut.levels());
            ValueEncoder.Encoded encoded = encoder.encode(cut.firstValue(), cut.endValue(), content);
            coded = encoded.encoding() == Encoding.RLE_DICTIONARY;
            addEmptyPages();
            int nulls = cut.entries() - (cut.endValue() - cut.firstValue());
            chunk.addDataPage(content, encoded, cut.rows(), cut.entries(), nulls);
        }
        cuts.clear();
        encoder.clear();
        cutBytes = 0;
        cutValues = 0;
        values = 0;
    }

    /** Paimon fails on a list whose dictionary pages follow a plain one, so pages without values copy their neighbour. */
    private void addEmptyPages() {
        for (Cut cut : emptyCuts) {
            ByteSink content = new ByteSink();
            content.put(cut.levels());
            if (coded) {
                content.putByte(1); // the width of the ids
            }
            Encoding encoding = coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
            chunk.addDataPage(
                    content, new ValueEncoder.Encoded(encoding, null), cut.rows(), cut.entries(), cut.entries());
        }
        emptyCuts.clear();
    }

    /** Returns the rows so far, and starts the next chunk. */
    Chunk finishChunk() {
        endPage(true);
        addEmptyPages();
        coded = false;
        ByteSink content = Scratch.get().plain();
        int entries = encoder.finishDictionary(content);
        if (entries > 0) {
            chunk.addDictionaryPage(content, entries);
        }
        Chunk finished = chunk;
        bandRoom = settings.bandRows();
        chunk = new Chunk(leaf, settings);
        return finished;
    }

    /** The finished pages of the current chunk. */
    long compressedBytes() {
        return chunk.compressedBytes();
    }

    /** What the current chunk holds besides. */
    long pendingBytes() {
        return pageBytes + cutBytes + levels.usedBytes() + encoder.dictionaryBytes();
    }

    long retainedBytes() {
        return chunk.compressedBytes() + levels.retainedBytes() + encoder.retainedBytes();
    }
}
