package io.tarn.internal.cast;

import io.tarn.error.TarnException;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Pairs the columns of some source with those of a table. */
public final class ColumnMatch {
    static final int ABSENT = -1;

    private ColumnMatch() {}

    /** The position of the column with this name, or else of the only one that differs in letter case. */
    public static int indexOf(RowType columns, String name) {
        int index = columns.find(name);
        if (index >= 0) {
            return index;
        }
        int[] alike = IntStream.range(0, columns.size())
                .filter(i -> columns.field(i).name().equalsIgnoreCase(name))
                .toArray();
        return alike.length == 1 ? alike[0] : columns.indexOf(name);
    }

    /** For each target column the position of its source, or {@link #ABSENT}. No source may be left over. */
    static int[] byName(RowType from, RowType to) {
        int[] sources = new int[to.size()];
        Arrays.fill(sources, ABSENT);
        for (int i = 0; i < from.size(); i++) {
            String name = from.field(i).name();
            int target = indexOf(to, name);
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

    static boolean shareName(RowType from, RowType to) {
        return from.names().stream().anyMatch(name -> to.names().stream().anyMatch(name::equalsIgnoreCase));
    }

    /** The table writer replaces a null by the column's default value, if it has one. */
    static boolean isRequired(Field column) {
        return !column.type().nullable() && column.defaultValue() == null;
    }
}
