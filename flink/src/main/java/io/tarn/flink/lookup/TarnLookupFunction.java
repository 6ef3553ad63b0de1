package io.tarn.flink.lookup;

import static java.util.Objects.requireNonNull;

import io.tarn.cluster.Lease;
import io.tarn.cluster.TableHandle;
import io.tarn.flink.job.FlinkOptions;
import io.tarn.flink.types.RowCollector;
import io.tarn.internal.stream.StreamOptions;
import io.tarn.operation.JoinLookup;
import io.tarn.predicate.Predicate;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.jspecify.annotations.Nullable;

/** Binds a {@link JoinLookup} to Flink's rows, and keeps it current. */
@SuppressWarnings("NullAway.Init")
public final class TarnLookupFunction extends LookupFunction {
    private static final long serialVersionUID = 1;
    /** Refreshing takes at most one part in this many of the time, however large the table. */
    private static final int REFRESH_SHARE = 5;

    private final String id = UUID.randomUUID().toString();
    private final TableHandle handle;
    private final List<String> keys;
    private final List<String> columns;
    private final Predicate filter;
    private transient @Nullable Lease<Table> table;
    private transient @Nullable JoinLookup lookup;
    private transient Predicate partitions;
    private transient RowCollector key;
    /** Completes when a refresh is due. Asking it costs less than reading the clock for each row. */
    private transient @Nullable CompletableFuture<Boolean> timer;

    private transient long nextPartitionsMillis;

    public TarnLookupFunction(TableHandle handle, List<String> keys, List<String> columns, Predicate filter) {
        this.handle = handle;
        this.keys = keys;
        this.columns = columns;
        this.filter = filter;
    }

    @Override
    public void open(FunctionContext context) {
        table = handle.open();
        key = new RowCollector(table.get().schema().columns().select(keys), 1);
        refresh();
    }

    /** The rows are copies, since a join may keep them in its state. */
    @Override
    public Collection<RowData> lookup(RowData keyRow) {
        if (requireNonNull(timer).isDone()) {
            refresh();
        }
        List<RowData> found = new ArrayList<>(1);
        key.add(keyRow);
        key.flush(batch ->
                requireNonNull(lookup).find(batch, row -> found.add(BinaryRows.unpack(row, columns.size()))));
        return found;
    }

    private void refresh() {
        Table opened = requireNonNull(table).get();
        Map<String, String> options = opened.schema().options();
        long startMillis = System.currentTimeMillis();
        Predicate current = partitions;
        if (startMillis >= nextPartitionsMillis || Predicate.or().equals(partitions)) {
            current = FlinkOptions.partitions(opened);
            nextPartitionsMillis =
                    startMillis + FlinkOptions.PARTITION_INTERVAL.get(options).toMillis();
        }
        if (lookup != null && current.equals(partitions)) {
            lookup.refresh();
        } else {
            closeLookup();
            partitions = current;
            RowType shown = opened.schema().columns().select(columns);
            lookup = new JoinLookup(
                    opened,
                    new JoinLookup.Request(
                            id,
                            keys,
                            columns,
                            Predicate.and(filter, partitions),
                            FlinkOptions.LOOKUP_CACHE.get(options)),
                    () -> new BinaryRows(shown));
        }
        Duration interval = FlinkOptions.LOOKUP_INTERVAL
                .find(options)
                .orElseGet(() -> StreamOptions.DISCOVERY_INTERVAL.get(options));
        long tookMillis = System.currentTimeMillis() - startMillis;
        long waitMillis = Math.max(interval.toMillis(), REFRESH_SHARE * tookMillis) - tookMillis;
        timer = waitMillis > 0
                ? new CompletableFuture<Boolean>().completeOnTimeout(true, waitMillis, TimeUnit.MILLISECONDS)
                : CompletableFuture.completedFuture(true);
    }

    private void closeLookup() {
        if (lookup != null) {
            lookup.close();
            lookup = null;
        }
    }

    @Override
    public void close() {
        if (timer != null) {
            timer.complete(true);
        }
        try (Lease<Table> lease = table) {
            closeLookup();
        }
    }
}
