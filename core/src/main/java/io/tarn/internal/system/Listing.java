package io.tarn.internal.system;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Slices;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.policy.Transform;
import io.tarn.internal.scan.RowSource;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Split;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A system table that lists metadata. Its rows are found while planning, and travel in the splits. */
final class Listing<T> implements RowSource {
    /** Lists the things that each make a row. Without a snapshot, the table has had no commit. */
    interface Items<T> {
        List<T> list(TableStore store, @Nullable Snapshot snapshot);
    }

    record Column<T>(String name, DataType type, Function<T, @Nullable Object> value) {}

    static final DataType TEXT = DataTypes.STRING;
    static final DataType NUMBER = DataTypes.BIGINT;
    static final DataType TIME = DataTypes.timestamp(3);

    private final Items<T> items;
    private final boolean hasHistory;
    private final List<Column<T>> columns;

    /** The columns that count rows, in a listing that tells nothing else of them. Any other listing is refused under a policy. */
    private final @Nullable List<String> rowCounts;

    private Listing(Items<T> items, boolean hasHistory, List<Column<T>> columns, @Nullable List<String> rowCounts) {
        this.rowCounts = rowCounts;
        this.items = items;
        this.hasHistory = hasHistory;
        this.columns = columns;
    }

    /** A listing that follows time travel. It has no columns yet. */
    static <T> Listing<T> of(Items<T> items) {
        return new Listing<>(items, true, List.of(), null);
    }

    /** A listing of things of which only the present is known. */
    static <T> Listing<T> ofPresent(Function<TableStore, List<T>> items) {
        return new Listing<>((store, snapshot) -> items.apply(store), false, List.of(), null);
    }

    Listing<T> required(String name, DataType type, Function<T, @Nullable Object> value) {
        return optional(name, type.notNull(), value);
    }

    Listing<T> optional(String name, DataType type, Function<T, @Nullable Object> value) {
        List<Column<T>> more = new ArrayList<>(columns);
        more.add(new Column<>(name, type, value));
        return new Listing<>(items, hasHistory, more, rowCounts);
    }

    /** Opens the listing to callers under a policy. A row filter turns the named columns to null. */
    Listing<T> showingNoValues(String... countColumns) {
        return new Listing<>(items, hasHistory, columns, List.of(countColumns));
    }

    @Override
    public RowPolicy policy(TableStore store, Set<String> used) {
        if (rowCounts == null) {
            store.policy().refuseUnlessEmpty("read the statistics of " + store.name());
            return RowPolicy.NONE;
        }
        if (rowCounts.isEmpty()
                || store.environment()
                        .guard()
                        .policy(store, List.of())
                        .conditions()
                        .isEmpty()) {
            return RowPolicy.NONE;
        }
        Map<String, Transform> nulls =
                rowCounts.stream().collect(Collectors.toMap(name -> name, name -> Transform.constant(NUMBER, null)));
        return new RowPolicy(type(store), List.of(), nulls, "no counts");
    }

    static LocalDateTime localTime(long epochMillis) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(epochMillis), ZoneId.systemDefault());
    }

    @Override
    public RowType type(TableStore store) {
        return RowType.of(IntStream.range(0, columns.size())
                .mapToObj(id ->
                        Field.of(id, columns.get(id).name(), columns.get(id).type()))
                .toList());
    }

    @Override
    public void checkTimeTravel(TableStore store) {
        if (!hasHistory) {
            throw TarnException.invalidArgument("The tags, branches and consumers of " + store.name()
                    + " have no history. Read them without choosing a snapshot.");
        }
    }

    @Override
    public List<Split> plan(TableStore store, @Nullable Snapshot snapshot, Filter filter) {
        List<Split> splits = new ArrayList<>();
        for (List<T> some : Slices.of(items.list(store, snapshot), Batch.DEFAULT_ROWS)) {
            splits.add(new Page(some.stream().map(this::rowOf).toList()));
        }
        return splits;
    }

    private List<@Nullable Object> rowOf(T item) {
        List<@Nullable Object> row = new ArrayList<>();
        columns.forEach(column -> row.add(column.value().apply(item)));
        return row;
    }

    @Override
    public BatchReader read(TableStore store, Split split, RowType selected, Filter filter) {
        RowType type = type(store);
        BatchBuilder rows = new BatchBuilder(type);
        ((Page) split).rows().forEach(row -> rows.addRow(RowKind.INSERT, row));
        return ResidualFilter.read(
                selected, filter, wanted -> BatchReader.of(rows.build().select(type.indexesOf(wanted.names()))));
    }

    private record Page(List<List<@Nullable Object>> rows) implements Split {
        @Override
        public long rowCount() {
            return rows.size();
        }

        @Override
        public long sizeBytes() {
            return 0;
        }

        @Override
        public int fileCount() {
            return 0;
        }
    }
}
