package io.tarn.internal.textform;

import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.LongVector;
import io.tarn.data.Vector;
import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import java.util.Arrays;

/** Parses a column of cells as one type. Not thread-safe. */
public final class CellParser {
    /** Hears of a cell that does not fit. Unless it throws, the cell is NULL. */
    public interface Misfits {
        void add(int row, String problem);
    }

    private final DataType type;
    private final TextParser parser;
    private final long presenceBits;
    private final VectorBuilder parsed;
    private int[] present = {};
    /** How many of {@link #present} are known to be 0, 1, 2 and so on. */
    private int listedInOrder;

    private long[] longs = {};
    private int[] ints = {};
    private boolean[] nulls = {};

    /** @param emptyIsNull whether a cell without text is NULL, and not a value to parse */
    public CellParser(DataType type, TextParser parser, boolean emptyIsNull) {
        this.type = type;
        this.parser = parser;
        this.presenceBits = emptyIsNull ? BytesVector.span(0, Integer.MAX_VALUE) : -1;
        this.parsed = VectorBuilder.of(type);
    }

    /** The cells are flat, and a span of 0 stands for NULL. The result is valid until the next call. */
    public Vector parse(BytesVector cells, Misfits misfits) {
        return parse(cells, true, misfits);
    }

    Vector parse(BytesVector cells, boolean mayLackValues, Misfits misfits) {
        if (parser instanceof WordParser words && type.layout() != Layout.WIDE) {
            return parseWords(words, cells, mayLackValues, misfits);
        }
        parsed.clear();
        parsed.reserve(cells.size());
        for (int row = 0; row < cells.size(); row++) {
            if ((cells.spans()[row] & presenceBits) == 0 || !add(cells, row, misfits)) {
                parsed.addNull();
            }
        }
        return parsed.build();
    }

    private boolean add(BytesVector cells, int row, Misfits misfits) {
        int start = BytesVector.startOf(cells.spans()[row]);
        int end = start + BytesVector.lengthOf(cells.spans()[row]);
        boolean fits = parser.add(cells.data(), start, end, parsed);
        if (!fits) {
            misfits.add(row, parser.explain(type, cells.data(), start, end));
        }
        return fits;
    }

    private Vector parseWords(WordParser words, BytesVector cells, boolean mayLackValues, Misfits misfits) {
        int size = cells.size();
        if (present.length < size) {
            present = new int[size + size / 8];
            longs = new long[present.length];
            ints = new int[type.layout() == Layout.INT ? present.length : 0];
            nulls = new boolean[present.length];
            listedInOrder = 0;
        }
        int count = mayLackValues ? findPresent(cells.spans(), size) : listAll(size);
        boolean hasNulls = count < size;
        for (int i = parseUsual(words, cells, 0, count); i < count; i = parseUsual(words, cells, i + 1, count)) {
            int row = present[i];
            parsed.clear();
            if (add(cells, row, misfits)) {
                Vector value = parsed.build();
                longs[row] = value instanceof IntVector narrow ? narrow.get(0) : ((LongVector) value).get(0);
            } else {
                nulls[row] = true;
                hasNulls = true;
            }
        }
        return type.layout() == Layout.LONG
                ? new LongVector(size, longs, hasNulls ? nulls : null)
                : new IntVector(size, narrowed(size), hasNulls ? nulls : null);
    }

    private int listAll(int size) {
        for (; listedInOrder < size; listedInOrder++) {
            present[listedInOrder] = listedInOrder;
        }
        Arrays.fill(nulls, 0, size, false);
        return size;
    }

    /** Lists the rows with a value without a branch, which scattered NULLs would make unpredictable. */
    private int findPresent(long[] spans, int size) {
        listedInOrder = 0;
        int count = 0;
        for (int row = 0; row < size; row++) {
            int found = (int) (-(spans[row] & presenceBits) >>> 63);
            present[count] = row;
            nulls[row] = found == 0;
            count += found;
        }
        return count;
    }

    /** Stops at the first of the present cells that is spelled in another way. */
    private int parseUsual(WordParser words, BytesVector cells, int from, int to) {
        return words.parseUsual(cells.data(), cells.spans(), present, from, to, longs);
    }

    private int[] narrowed(int size) {
        for (int row = 0; row < size; row++) {
            ints[row] = (int) longs[row];
        }
        return ints;
    }
}
