package io.tarn.internal.cast;

import io.tarn.error.TarnException;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Pairs the columns of some source with those of a table. */
public final class ColumnMatch {
    static final int ABSENT = -1;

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

    /** For each target column the position of its source, or {@link #ABSENT}. No source may be left over. */
    static int[] byName(RowType from, RowType to) {
        int[] sources = new int[to.size()];
        Arrays.fill(sources, ABSENT);
        int[] targets = indexesOf(to, from.names());
        for (int i = 0; i < from.size(); i++) {
            String name = from.field(i).name();
            int target = targets[i];
            if (sources[target] != ABSENT) {
                throw TarnException.invalidArgument(
                        "Both '" + from.field(sources[target]).name() + "' and '" + name + "' would fill the column '"
                                + to.field(target).name() + "'. Rename or remove one.");
            }
            sources[target] = i;
        }
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] == ABSENT && isRequired(to.field(i))) {
                throw TarnException.invalidArgument("The column '" + to.field(i).name()
                        + "' is missing, but it is part of the primary key or declared NOT NULL. Add it.");
            }
        }
        return sources;
    }

    static int[] inOrder(RowType columns) {
        return IntStream.range(0, columns.size()).toArray();
    }

    /** Whether the source's fields have no names, or only the stand-ins _1, _2 and so on that SQL gives them. */
    public static boolean isTuple(RowType from, RowType to) {
        return from.names().stream().allMatch(name -> name.matches("(_\\d+)?") && to.find(name) < 0);
    }

    /** A missing column gets its default value, if it has one. */
    private static boolean isRequired(Field column) {
        return !column.type().nullable() && column.defaultValue() == null;
    }
}
