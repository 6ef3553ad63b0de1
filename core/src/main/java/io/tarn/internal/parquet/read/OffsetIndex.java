package io.tarn.internal.parquet.read;

import java.util.Arrays;

/** Where each data page of a chunk lies, and the row with which it starts. */
final class OffsetIndex {
    private long[] positions = Buffers.NO_LONGS;
    private long[] firstRows = Buffers.NO_LONGS;
    private final long rowCount;

    OffsetIndex(FileBytes file, Chunk chunk) {
        rowCount = chunk.rowCount;
        ThriftReader in = file.readStruct(chunk.offsetIndexPosition, chunk.offsetIndexBytes);
        for (int id = in.field(0); id != 0; id = in.field(id)) {
            if (id == 1) {
                parseLocations(in);
            } else {
                in.skip();
            }
        }
        boolean ascends = pageCount() > 0 && firstRows[0] == 0;
        for (int page = 0; page < pageCount(); page++) {
            ascends &= firstRow(page) <= firstRow(page + 1) && (page == 0 || positions[page - 1] < positions[page]);
        }
        if (!ascends) {
            throw ReadFailure.corrupt("its offset index is out of order");
        }
    }

    private void parseLocations(ThriftReader in) {
        positions = new long[in.list()];
        firstRows = new long[positions.length];
        for (int page = 0; page < positions.length; page++) {
            for (int id = in.field(0); id != 0; id = in.field(id)) {
                switch (id) {
                    case 1 -> positions[page] = in.int64();
                    case 3 -> firstRows[page] = in.int64();
                    default -> in.skip();
                }
            }
        }
    }

    int pageCount() {
        return positions.length;
    }

    long position(int page) {
        return positions[page];
    }

    /** For the page after the last, the chunk's row count. */
    long firstRow(int page) {
        return page == firstRows.length ? rowCount : firstRows[page];
    }

    int pageOf(long row) {
        int found = Arrays.binarySearch(firstRows, row);
        int page = found >= 0 ? found : -found - 2;
        // A page without rows starts where the next one does.
        while (page + 1 < pageCount() && firstRows[page + 1] <= row) {
            page++;
        }
        return page;
    }
}
