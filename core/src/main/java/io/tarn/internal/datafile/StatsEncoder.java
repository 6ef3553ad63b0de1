package io.tarn.internal.datafile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRowEncoder;
import io.tarn.internal.format.FileSummary;
import io.tarn.internal.manifest.Stats;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a finished file's summary into the statistics of its manifest entry. Thread-safe. */
final class StatsEncoder {
    private final RowType type;
    private final int[] fileColumns;
    private final List<StatsMode> modes;

    /** Covers those of {@code columns} whose mode keeps anything. */
    StatsEncoder(RowType fileType, RowType columns, List<StatsMode> modes) {
        this.type = columns.select(IntStream.range(0, columns.size())
                .filter(i -> modes.get(i).counts())
                .toArray());
        this.fileColumns = fileType.indexesOf(type.names());
        this.modes = modes.stream().filter(StatsMode::counts).toList();
    }

    List<String> coveredColumns() {
        return type.names();
    }

    Stats encode(FileSummary summary) {
        if (type.size() == 0) {
            return Stats.EMPTY;
        }
        List<Vector> bounds = new ArrayList<>();
        long[] nullCounts = new long[fileColumns.length];
        for (int i = 0; i < fileColumns.length; i++) {
            FileSummary.Column column = summary.columns().get(fileColumns[i]);
            nullCounts[i] = column.nullCount();
            bounds.add(bounds(type.typeAt(i), column.bounds(), modes.get(i).boundLength()));
        }
        BinaryRowEncoder encoder = new BinaryRowEncoder(type);
        return new Stats(
                encoder.encode(bounds, 0).toRow(), encoder.encode(bounds, 1).toRow(), nullCounts);
    }

    private static Vector bounds(DataType type, @Nullable Vector exact, int length) {
        if (exact == null || length == 0) {
            return Vector.ofNulls(type, 2);
        }
        if (!(exact instanceof BytesVector bytes)
                || Math.max(BytesVector.lengthOf(bytes.spanAt(0)), BytesVector.lengthOf(bytes.spanAt(1))) <= length) {
            return exact;
        }
        boolean text = type.kind().isText();
        int[] min = units(bytes, 0, text);
        int[] max = raised(units(bytes, 1, text), length, text);
        if (max == null) {
            return Vector.ofNulls(type, 2);
        }
        return Values.vector(
                type, List.of(value(Arrays.copyOf(min, Math.min(length, min.length)), text), value(max, text)));
    }

    /** A value of at most {@code length} units that is not below the given one, if there is any. */
    private static int @Nullable [] raised(int[] units, int length, boolean text) {
        if (units.length <= length) {
            return units;
        }
        for (int last = length - 1; last >= 0; last--) {
            if (units[last] < (text ? Character.MAX_CODE_POINT : 0xFF)) {
                int[] cut = Arrays.copyOf(units, last + 1);
                cut[last] = cut[last] + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : cut[last] + 1;
                return cut;
            }
        }
        return null;
    }

    private static int[] units(BytesVector bounds, int row, boolean text) {
        String spelled = new String(bounds.getBytes(row), text ? UTF_8 : StandardCharsets.ISO_8859_1);
        return spelled.codePoints().toArray();
    }

    private static Object value(int[] units, boolean text) {
        String spelled = new String(units, 0, units.length);
        return text ? spelled : spelled.getBytes(StandardCharsets.ISO_8859_1);
    }
}
