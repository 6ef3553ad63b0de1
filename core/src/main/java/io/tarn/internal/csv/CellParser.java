package io.tarn.internal.csv;

import io.tarn.data.BytesVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.internal.cast.TextParser;
import io.tarn.types.DataType;

/** Parses a column of cells as a type other than text. */
final class CellParser {
    /** Hears of a cell that does not fit. Unless it throws, the cell is NULL. */
    interface Misfits {
        void add(int row, String problem);
    }

    private final DataType type;
    private final boolean holdsEmptyValue;
    private final TextParser parser;
    private final VectorBuilder parsed;

    CellParser(DataType type, TextParser parser) {
        this.type = type;
        this.holdsEmptyValue = type.kind().isBinary();
        this.parser = parser;
        this.parsed = VectorBuilder.of(type);
    }

    Vector parse(BytesVector cells, Misfits misfits) {
        byte[] text = cells.data();
        long[] spans = cells.spans();
        parsed.clear();
        parsed.reserve(cells.size());
        for (int row = 0; row < cells.size(); row++) {
            int start = BytesVector.startOf(spans[row]);
            int end = start + BytesVector.lengthOf(spans[row]);
            // Programs that quote every field write a missing number as "".
            if (start == end && (!holdsEmptyValue || cells.isNull(row))) {
                parsed.addNull();
            } else if (!parser.add(text, start, end, parsed)) {
                misfits.add(row, parser.explain(type, text, start, end));
                parsed.addNull();
            }
        }
        return parsed.build();
    }
}
