package io.tarn.internal.evolution;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.ValueEquality;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.Retyping;
import io.tarn.internal.datafile.DataFileReader;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.textform.TextForm;
import io.tarn.schema.TableSchema;
import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that no stored value changes with its column's type or nullability. It reads every stored row, also those that
 * a merge or a deletion vector hides, since readers cast them all.
 */
final class ValueProof {
    private static final String REMEDY =
            " Keep a type that holds it, or correct the row and run a full compaction, which removes its old versions.";

    private final TableStore store;
    private final TableSchema before;
    private final TableSchema after;
    private final Purpose purpose;
    private final Set<String> proven = ConcurrentHashMap.newKeySet();

    /**
     * A test of one field.
     *
     * @param steps the positions of the children that lead to it from a file's columns
     */
    private record Probe(List<Integer> steps, BiConsumer<Vector, @Nullable Vector> valuesAndParent) {}

    enum Purpose {
        /** The files are to stay in the table. */
        KEEP,
        /** They are only shown as its past, where a NULL does no harm. */
        SHOW
    }

    ValueProof(TableStore store, TableSchema before, TableSchema after, Purpose purpose) {
        this.purpose = purpose;
        this.store = store;
        this.before = before;
        this.after = after;
    }

    boolean isAlwaysSafe() {
        return probes(before.columns()).isEmpty();
    }

    /** Whether all values keep their meaning and order, at every depth. */
    static boolean onlyWidens(DataType from, DataType to) {
        if (from instanceof ScalarType source && to instanceof ScalarType target) {
            return Retyping.widens(source, target);
        }
        return from.kind() == to.kind()
                && IntStream.range(0, to.children().size()).allMatch(i -> {
                    int index = childOf(from, to, i);
                    return index < 0
                            || onlyWidens(
                                    from.children().get(index), to.children().get(i));
                });
    }

    void check(List<ManifestEntry> files) {
        store.runTasks(files, entry -> {
            if (!proven.contains(entry.file().name())) {
                check(entry);
                proven.add(entry.file().name());
            }
        });
    }

    private void check(ManifestEntry entry) {
        TableStore asWritten = store.atSchema(entry.file().schemaId());
        RowType stored = asWritten.schema().columns();
        List<Probe> probes = probes(stored);
        if (probes.isEmpty()) {
            return;
        }
        List<Integer> columns = probes.stream()
                .flatMap(probe -> probe.steps().stream().limit(1))
                .distinct()
                .toList();
        RowType wanted = RowType.of(columns.stream().map(stored::field).toList());
        try (BatchReader reader = DataFileReader.open(asWritten, entry, ReadRequest.of(wanted))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (Probe probe : probes) {
                    Vector parent = null;
                    Vector values = new RowVector(batch.rowCount(), batch.columns(), null);
                    for (int step : probe.steps()) {
                        int index = parent == null ? columns.indexOf(step) : step;
                        parent = values;
                        values = values instanceof RowVector row ? row.field(index) : ((ListVector) values).elements();
                    }
                    probe.valuesAndParent().accept(values, parent instanceof RowVector ? parent : null);
                }
            }
        }
    }

    private List<Probe> probes(RowType stored) {
        List<Probe> probes = new ArrayList<>();
        collectWithin("", List.of(), stored, before.columns(), after.columns(), probes);
        return probes;
    }

    /** The position among {@code other}'s children of one child of {@code type}, or -1. Map entries have no ids. */
    private static int childOf(DataType other, DataType type, int child) {
        return type instanceof RowType row && row.field(child).id() != Field.NO_ID
                ? ((RowType) other).findId(row.field(child).id())
                : child;
    }

    private void collectWithin(
            String path, List<Integer> steps, DataType stored, DataType old, DataType type, List<Probe> probes) {
        List<DataType> storedChildren = stored.children();
        List<DataType> oldChildren = old.children();
        List<DataType> children = type.children();
        for (int i = 0; i < children.size(); i++) {
            String name = type instanceof RowType row
                    ? (path.isEmpty() ? "" : path + ".") + row.field(i).name()
                    : path + (type instanceof ArrayType ? ".element" : "");
            int inStored = childOf(stored, type, i);
            int inOld = childOf(old, type, i);
            DataType child = children.get(i);
            if (inStored >= 0 && inOld >= 0) {
                List<Integer> deeper =
                        Stream.concat(steps.stream(), Stream.of(inStored)).toList();
                collect(name, deeper, storedChildren.get(inStored), oldChildren.get(inOld), child, probes);
            } else if (forbidsNulls(child)
                    && (inOld < 0 || oldChildren.get(inOld).nullable())) {
                probes.add(new Probe(
                        steps, (rows, parent) -> refuseNulls(name, Vector.ofNulls(child, rows.size()), rows)));
            }
        }
    }

    private void collect(
            String name, List<Integer> steps, DataType stored, DataType old, DataType type, List<Probe> probes) {
        if (old.equals(type)) {
            return;
        }
        if (stored instanceof ScalarType file && old instanceof ScalarType from && type instanceof ScalarType to) {
            if (!Retyping.isSame(from, to) && !isFree(file, from, to)) {
                probes.add(new Probe(steps, new Comparison(name, file, from, to)::check));
            }
            if (from.nullable() && forbidsNulls(to)) {
                Cast current = Retyping.cast(file, from);
                probes.add(new Probe(
                        steps, (values, parent) -> refuseNulls(name, current.apply(values, row -> name), parent)));
            }
        } else if (stored.kind() == type.kind() && old.kind() == type.kind()) {
            if (old.nullable() && forbidsNulls(type)) {
                probes.add(new Probe(steps, (values, parent) -> refuseNulls(name, values, parent)));
            }
            collectWithin(name, steps, stored, old, type, probes);
        } else {
            probes.add(new Probe(steps, (values, parent) -> {
                throw unreadable(name, stored, type);
            }));
        }
    }

    private boolean forbidsNulls(DataType type) {
        return purpose == Purpose.KEEP && !type.nullable();
    }

    private static boolean isFree(ScalarType file, ScalarType from, ScalarType to) {
        boolean spellsNumber = from.kind().isNumber() && Retyping.isSame(to, DataTypes.STRING);
        return (Retyping.isSame(file, from) && spellsNumber)
                || (Retyping.widens(file, from) && Retyping.widens(from, to));
    }

    private static void refuseNulls(String name, Vector values, @Nullable Vector parent) {
        for (int row = 0; values.nulls() != null && row < values.size(); row++) {
            if (values.isNull(row) && (parent == null || !parent.isNull(row))) {
                throw TarnException.invalidData("'" + name + "' cannot be NOT NULL: a stored row holds NULL in it."
                        + " Fill it in and run a full compaction, which removes the row's old versions.");
            }
        }
    }

    private static TarnException unreadable(String name, DataType stored, DataType type) {
        return TarnException.invalidData("'" + name + "' cannot be " + type + ": older files hold it as " + stored
                + ", and the table format has no such cast. Rewrite them first, as with INSERT OVERWRITE.");
    }

    /**
     * A value is unchanged if the way back gives it again, and if the file gives the same new value as a rewritten file
     * would.
     */
    private final class Comparison {
        private final String name;
        private final ScalarType file;
        private final ScalarType from;
        private final ScalarType to;
        private final Cast current;
        private final Cast direct;
        private final Cast stepwise;
        private final Cast back;

        Comparison(String name, ScalarType file, ScalarType from, ScalarType to) {
            this.name = name;
            this.file = file;
            this.from = from;
            this.to = to;
            current = Retyping.cast(file, from);
            direct = Retyping.cast(file, to);
            stepwise = Retyping.cast(from, to);
            back = Retyping.cast(to, from);
        }

        void check(Vector stored, @Nullable Vector parent) {
            if (!Retyping.isPossible(file, to) || !Retyping.isPossible(file, from) || !Retyping.isPossible(from, to)) {
                throw unreadable(name, file, to);
            }
            IntFunction<String> place = row -> "'" + name + "' cannot be " + to.withNullable(true);
            Vector old = current.apply(stored, place);
            if (from.kind().isBinary() && to.kind().isText()) {
                // The reader's cast lets bytes through whatever their length.
                Cast.between(from, to).apply(old, place);
            }
            Vector changed = direct.apply(stored, place);
            Vector rewritten = stepwise.apply(old, place);
            Vector restored = back.apply(changed, place);
            boolean zoned = Retyping.dependsOnTimeZone(from, to) || Retyping.dependsOnTimeZone(file, to);
            for (int row = 0; row < stored.size(); row++) {
                boolean same = ValueEquality.equal(from, old, row, restored, row)
                        && ValueEquality.equal(to, changed, row, rewritten, row)
                        && !roundsPastRange(old, row);
                if (!stored.isNull(row) && (zoned || !same)) {
                    throw TarnException.invalidData(place.apply(row) + ": the stored value " + shown(from, old, row)
                            + (zoned
                                    ? " would depend on each reader's time zone."
                                    : " would become " + shown(to, changed, row) + ".")
                            + (purpose == Purpose.KEEP
                                    ? REMEDY
                                    : " Read that snapshot by time travel, or start after the ALTER."));
                }
            }
        }

        /** The greatest integer is rounded up in floating point, and the way back hides that by clamping it. */
        private boolean roundsPastRange(Vector old, int row) {
            return to.kind().isFloatingPoint()
                    && (from.kind() == TypeKind.BIGINT
                            ? ((LongVector) old).get(row) == Long.MAX_VALUE
                            : from.kind() == TypeKind.INT
                                    && to.kind() == TypeKind.FLOAT
                                    && ((IntVector) old).get(row) == Integer.MAX_VALUE);
        }

        private static String shown(DataType type, Vector values, int row) {
            byte[] text = TextForm.format(type, values, row).getBytes(UTF_8);
            return values.isNull(row) ? "NULL" : TextForm.quote(text, 0, text.length);
        }
    }
}
