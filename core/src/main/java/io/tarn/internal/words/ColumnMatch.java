package io.tarn.internal.words;

import io.tarn.types.RowType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds columns by names that people wrote, in any letter case. */
public final class ColumnMatch {
    private static final int ABSENT = -1;

    private ColumnMatch() {}

    /** For each name, the position of the column that has it, or else of the only one that differs in letter case. */
    public static int[] indexesOf(RowType columns, List<String> names) {
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> folded = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.field(i).name();
            exact.putIfAbsent(name, i);
            folded.put(fold(name), folded.containsKey(fold(name)) ? ABSENT : i);
        }
        int[] indexes = new int[names.size()];
        for (int i = 0; i < indexes.length; i++) {
            String name = names.get(i);
            int index = exact.getOrDefault(name, folded.getOrDefault(fold(name), ABSENT));
            indexes[i] = index != ABSENT ? index : columns.indexOf(name);
        }
        return indexes;
    }

    /** The position of the column with a name, or else of the only one that differs in letter case, or else -1. */
    public static int find(RowType columns, String name) {
        int exact = columns.find(name);
        int[] alike = IntStream.range(0, exact >= 0 ? 0 : columns.size())
                .filter(i -> fold(columns.field(i).name()).equals(fold(name)))
                .toArray();
        return alike.length == 1 ? alike[0] : exact;
    }

    /** The names as the columns spell them. */
    public static List<String> spell(RowType columns, List<String> names) {
        return columns.select(indexesOf(columns, names)).names();
    }

    /** A form that names share if they differ only in letter case or in spaces around them. */
    public static String fold(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /** Whether the source's fields have no names, or only the stand-ins _1, _2 and so on that SQL gives them. */
    public static boolean isTuple(RowType from, RowType to) {
        return from.names().stream().allMatch(name -> name.matches("(_\\d+)?") && to.find(name) < 0);
    }
}
