package io.tarn.internal.orc;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.DictionaryEncoder;
import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the text that seldom repeats. ORC's library learns that only by building a dictionary of 10,000 values for each
 * file.
 */
final class DistinctText {
    private static final int MIN_VALUES = 1000;
    /** Above the library's own 0.8, since a smaller sample has fewer repeats. */
    private static final double MIN_DISTINCT_SHARE = 0.9;
    /** The library's list has no way to quote a name. */
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

    private DistinctText() {}

    /** The names of the columns with only such text, as the library lists them. */
    static String columnsOf(Batch sample) {
        return IntStream.range(0, sample.type().size())
                .filter(i -> {
                    List<BytesVector> leaves =
                            textIn(sample.type().typeAt(i), sample.column(i)).toList();
                    return !leaves.isEmpty() && leaves.stream().allMatch(DistinctText::seldomRepeats);
                })
                .mapToObj(i -> sample.type().field(i).name())
                .filter(PLAIN_NAME.asMatchPredicate())
                .collect(Collectors.joining(","));
    }

    private static Stream<BytesVector> textIn(DataType type, Vector values) {
        if (values instanceof ListVector lists) {
            return textIn(type.children().get(0), lists.elements());
        }
        if (values instanceof RowVector rows) {
            return IntStream.range(0, rows.fields().size())
                    .boxed()
                    .flatMap(i -> textIn(type.children().get(i), rows.field(i)));
        }
        return type.kind().isText() ? Stream.of((BytesVector) values) : Stream.empty();
    }

    private static boolean seldomRepeats(BytesVector text) {
        long values =
                IntStream.range(0, text.size()).filter(row -> !text.isNull(row)).count();
        if (values < MIN_VALUES) {
            return false;
        }
        DictionaryEncoder few = new DictionaryEncoder((int) (values * MIN_DISTINCT_SHARE), 8 << 20);
        return !few.encode(text, 0, text.size(), new int[text.size()], 0);
    }
}
