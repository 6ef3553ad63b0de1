package io.tarn.internal.cast;

import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the fields of two rows, and casts them. */
final class RowCast implements Cast {
    static final int ABSENT = -1;

    private final RowType from;
    private final RowType to;
    private final int[] sources;
    private final List<Cast> casts;

    /** @param sources for each target field, the position of its source, or {@link #ABSENT} */
    RowCast(RowType from, RowType to, int[] sources, List<Cast> casts) {
        this.from = from;
        this.to = to;
        this.sources = sources;
        this.casts = casts;
    }

    /** Matches fields by name; or by position if the source is a tuple of the right length. */
    static @Nullable Cast between(RowType from, RowType to) {
        int[] sources = from.size() == to.size() && ColumnMatch.isTuple(from, to) ? inOrder(to) : byName(from, to);
        List<Cast> casts = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            Cast cast = sources[i] == ABSENT ? IDENTITY : CastRules.find(from.typeAt(sources[i]), to.typeAt(i));
            if (cast == null) {
                return null;
            }
            casts.add(cast);
        }
        return new RowCast(from, to, sources, casts).simplified();
    }

    static Cast eachField(RowType type, List<Cast> casts) {
        return new RowCast(type, type, inOrder(type), casts).simplified();
    }

    private Cast simplified() {
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] != i || casts.get(i) != IDENTITY || refusesNull(i)) {
                return this;
            }
        }
        return IDENTITY;
    }

    private boolean refusesNull(int field) {
        return from.typeAt(sources[field]).nullable() && !to.typeAt(field).nullable();
    }

    @Override
    public Vector apply(Vector values, IntFunction<String> placeOfRow) {
        List<Vector> fields = ((RowVector) values).fields();
        return new RowVector(
                values.size(), castFields(fields, values.size(), values.nulls(), placeOfRow, "."), values.nulls());
    }

    /** @param beforeName what stands between the place of a row and the name of its field */
    List<Vector> castFields(
            List<Vector> fields,
            int size,
            boolean @Nullable [] nulls,
            IntFunction<String> placeOfRow,
            String beforeName) {
        Vector[] converted = new Vector[sources.length];
        for (int i = 0; i < sources.length; i++) {
            Field field = to.field(i);
            if (sources[i] == ABSENT) {
                ColumnDefault value = field.type().nullable() ? null : ColumnDefault.of(field);
                converted[i] = value == null ? Vector.ofNulls(field.type(), size) : value.repeat(size);
                continue;
            }
            IntFunction<String> place = row -> placeOfRow.apply(row) + beforeName + field.name();
            converted[i] = casts.get(i).apply(fields.get(sources[i]), place);
            if (refusesNull(i)) {
                NotNull.check(converted[i], nulls, place);
            }
        }
        return List.of(converted);
    }

    /** For each target column the position of its source, or {@link #ABSENT}. No source may be left over. */
    static int[] byName(RowType from, RowType to) {
        int[] sources = new int[to.size()];
        Arrays.fill(sources, ABSENT);
        int[] targets = ColumnMatch.indexesOf(to, from.names());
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

    /** A missing column gets its default value, if it has one. */
    private static boolean isRequired(Field column) {
        return !column.type().nullable() && column.defaultValue() == null;
    }
}
