package io.tarn.internal.formattable;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.plain.PlainTable;
import io.tarn.storage.Location;
import io.tarn.table.Split;
import java.io.Serializable;
import java.util.List;

/** Files, or ranges of large ones. */
record FormatSplit(int version, List<Piece> pieces) implements Split {
    private static final int VERSION = 1;

    record Piece(Location file, BinaryRow partition, long position, long length) implements Serializable {}

    FormatSplit {
        PlainTable.checkVersion(version, VERSION);
        pieces = List.copyOf(pieces);
    }

    FormatSplit(List<Piece> pieces) {
        this(VERSION, pieces);
    }

    @Override
    public long rowCount() {
        return UNKNOWN_ROWS;
    }

    @Override
    public long sizeBytes() {
        return pieces.stream().mapToLong(Piece::length).sum();
    }

    /** A file counts in the split that has its start. */
    @Override
    public int fileCount() {
        return (int) pieces.stream().filter(piece -> piece.position() == 0).count();
    }
}
