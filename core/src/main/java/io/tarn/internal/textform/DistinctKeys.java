package io.tarn.internal.textform;

import io.tarn.data.Vector;
import io.tarn.types.DataType;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Finds keys of a MAP or MULTISET that a conversion made equal, as it does the texts 1 and 1.0. */
public final class DistinctKeys {

    private final TextFormatter formatter;
    private final TextBuffer text = new TextBuffer();

    public DistinctKeys(DataType mapType) {
        this.formatter = new TextFormatter(keyType(mapType));
    }

    public static DataType keyType(DataType mapType) {
        return mapType.children().get(0).children().get(0);
    }

    /** The text of the first key in a range that repeats an earlier one. */
    public Optional<String> findRepeat(Vector keys, int from, int to) {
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
