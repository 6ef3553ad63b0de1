package io.tarn.bench.workload;

import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Dataset;
import io.tarn.bench.data.Shape;
import io.tarn.bench.data.VectorSums;
import io.tarn.bench.engine.Query;
import io.tarn.data.Batch;
import io.tarn.data.ValueOrder;
import io.tarn.data.Vector;
import io.tarn.schema.TableDefinition;
import io.tarn.types.Field;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Merge-on-read and full compaction of five runs, under the engines that merge column by column. */
enum Merges {
    /** Each upsert gives half of the columns, in turns, and nulls for the rest. */
    PARTIAL_UPDATE("partial", "partial-update"),

    /** Sums of the integers and decimals, the latest of the dates, and the last value of all else. */
    AGGREGATION("aggregate", "aggregation");

    static final List<Workload> ALL =
            Stream.of(values()).flatMap(Merges::workloads).toList();

    private static final int TARGET = 3;

    private final String family;
    private final String engineName;

    Merges(String family, String engineName) {
        this.family = family;
        this.engineName = engineName;
    }

    private Stream<Workload> workloads() {
        Recipe loaded = new Recipe(Recipe.emptyTable(this::table), Tables.LOADED.step(), Tables.LOADED.expected());
        Recipe fiveRuns = new Recipe(
                Recipe.copyOfTable(Tables.compacted(loaded)),
                Recipe.writing(this::upserts, Tables.NO_COMPACTION),
                bench -> expected(bench.data()));
        return Stream.of(
                new Workload(family + "-read", "Merge-on-read of 5 runs, " + engineName, TARGET, bench -> {
                    Checksum expected = expected(bench.data());
                    return engine ->
                            Reads.read(engine, bench.table(engine, fiveRuns), Query.of(bench.allColumns()), expected);
                }),
                new Workload(
                        family + "-compact",
                        "Full compaction of 5 runs, " + engineName,
                        TARGET,
                        Tables.compacted(fiveRuns)::timed));
    }

    private TableDefinition table(Shape shape) {
        TableDefinition table = Tables.keyed(shape, Tables.BUCKETS).withOption("merge-engine", engineName);
        for (Field column : shape.type().fields()) {
            if (!shape.key().contains(column.name()) && (isSum(column) || isMax(column))) {
                table = table.withOption(
                        "fields." + column.name() + ".aggregate-function", isSum(column) ? "sum" : "max");
            }
        }
        return table;
    }

    private boolean isSum(Field column) {
        return this == AGGREGATION
                && (column.type().kind().isInteger() || column.type().kind() == TypeKind.DECIMAL);
    }

    private boolean isMax(Field column) {
        return this == AGGREGATION && column.type().kind() == TypeKind.DATE;
    }

    private boolean gives(int version, int column) {
        return this == AGGREGATION || (version + column) % 2 == 0;
    }

    private List<Change> upserts(Dataset data) {
        List<Change> upserts = new ArrayList<>();
        for (Change whole : data.upserts(Tables.UPSERTS_IN_FIVE_RUNS, Tables.BUCKETS)) {
            int version = upserts.size() + 1;
            upserts.add(new Change(whole.lanes().stream()
                    .map(lane -> lane.stream()
                            .map(batch -> givenPart(data.shape(), batch, version))
                            .toList())
                    .toList()));
        }
        return upserts;
    }

    private Batch givenPart(Shape shape, Batch batch, int version) {
        List<Vector> columns = new ArrayList<>(batch.columns());
        for (int i = 0; i < columns.size(); i++) {
            if (!gives(version, i)
                    && !shape.key().contains(batch.type().field(i).name())) {
                columns.set(i, Vector.ofNulls(batch.type().typeAt(i), batch.rowCount()));
            }
        }
        return new Batch(batch.type(), batch.rowCount(), columns);
    }

    private Checksum expected(Dataset data) {
        List<int[]> upserted = IntStream.rangeClosed(1, Tables.UPSERTS_IN_FIVE_RUNS)
                .mapToObj(data::upsertedRows)
                .toList();
        long[] sums = new long[data.shape().type().size()];
        Arrays.setAll(sums, column -> expectedSum(data, column, upserted));
        return Checksum.of(data.rows().rowCount(), sums);
    }

    private long expectedSum(Dataset data, int column, List<int[]> upserted) {
        Field field = data.shape().type().field(column);
        Vector values = data.rows().column(column);
        int[] held = IntStream.range(0, values.size()).toArray();
        long added = 0;
        for (int version = 1; version <= upserted.size(); version++) {
            if (!gives(version, column) || data.shape().key().contains(field.name())) {
                continue;
            }
            int[] rows = upserted.get(version - 1);
            int[] offered = new int[rows.length];
            for (int i = 0; i < rows.length; i++) {
                offered[i] = data.sourceOf(rows[i], version);
                if (!isSum(field) && replaces(field, values, offered[i], held[rows[i]])) {
                    held[rows[i]] = offered[i];
                }
            }
            added += isSum(field) ? VectorSums.sum(values.take(offered, 0, offered.length, null)) : 0;
        }
        return added + VectorSums.sum(values.take(held, 0, held.length, null));
    }

    private boolean replaces(Field field, Vector values, int offered, int held) {
        return !values.isNull(offered)
                && (!isMax(field)
                        || values.isNull(held)
                        || ValueOrder.compare(TypeKind.DATE, values, offered, values, held) > 0);
    }
}
