package io.tarn.internal.cast;

import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Finds keys of a MAP or MULTISET that a conversion made equal, as it does the texts 1 and 1.0. */
final class DistinctKeys {
    private final DataType keyType;
    private final TextFormatter formatter;
    private final TextBuffer text = new TextBuffer();

    DistinctKeys(DataType mapType) {
        this.keyType = keyType(mapType);
        this.formatter = new TextFormatter(keyType);
    }

    static DataType keyType(DataType mapType) {
        return mapType.children().get(0).children().get(0);
    }

    /** A cast that also refuses maps with a repeated key. */
    Cast after(Cast cast) {
        return (values, placeOfRow) -> {
            ListVector maps = (ListVector) cast.apply(values, placeOfRow);
            Vector keys = ((RowVector) maps.elements()).field(0);
            for (int row = 0; row < maps.size(); row++) {
                Optional<String> repeat = findRepeat(keys, maps.offsets()[row], maps.offsets()[row + 1]);
                if (repeat.isPresent()) {
                    throw TarnException.invalidData(placeOfRow.apply(row) + ": two keys of the map both become "
                            + repeat.get() + " as " + keyType.withNullable(true) + ". Remove one of them.");
                }
            }
            return maps;
        };
    }

    /** The text of the first key in a range that repeats an earlier one. */
    Optional<String> findRepeat(Vector keys, int from, int to) {
        Set<String> seen = new HashSet<>();
        for (int i = from; i < to; i++) {
            if (!keys.isNull(i)) {
                text.truncate(0);
                formatter.append(keys, i, text);
                if (!seen.add(text.toString())) {
                    return Optional.of(text.toString());
                }
            }
        }
        return Optional.empty();
    }
}
