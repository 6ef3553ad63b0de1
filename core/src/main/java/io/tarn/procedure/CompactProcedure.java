package io.tarn.procedure;

import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.AutomaticCleanup;
import io.tarn.internal.compaction.PlannedCompaction;
import io.tarn.internal.compaction.SortCompaction;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.store.Partitions;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.operation.ProgressListener;
import io.tarn.table.Clustering;
import io.tarn.table.Compaction;
import io.tarn.table.Table;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Rewrites files without changing rows. */
final class CompactProcedure {
    private static final Parameter<Order> ORDER_STRATEGY = Parameter.choice(
            "order_strategy", Order.NONE, "How to sort the rows: `order`, `zorder`, `hilbert` or `none`.");
    private static final Parameter<String> ORDER_BY = Parameter.text("order_by", "The columns to sort by, as `a,b`.");
    private static final Parameter<Duration> IDLE_TIME =
            Parameter.duration("partition_idle_time", "Only the partitions that got no new file for this long.");
    private static final Parameter<Strategy> STRATEGY = Parameter.choice(
            "compact_strategy", Strategy.FULL, "`full`, the default, does all it can; `minor` what a commit would.");

    static final List<Procedure> ALL = List.of(Procedure.reporting(
            "compact",
            "Merges files, so that reads are faster.",
            List.of(
                    Parameter.TABLE,
                    PartitionArguments.PARTITIONS,
                    ORDER_STRATEGY,
                    ORDER_BY,
                    Parameter.OPTIONS,
                    PartitionArguments.WHERE,
                    IDLE_TIME,
                    STRATEGY),
            CompactProcedure::compact));

    private enum Order {
        NONE,
        ORDER,
        ZORDER,
        HILBERT
    }

    private enum Strategy {
        FULL,
        MINOR
    }

    private CompactProcedure() {}

    private static String compact(Call call) {
        Compaction compaction = new AutomaticCleanup(StoredTable.writable(call.table())).after(plan(call));
        ProgressListener progress = call.caller().progress();
        progress.begin("Compacting", compaction.rowCount(), ProgressListener.Unit.ROWS);
        Compaction.Result result = compaction.run(progress::advance);
        return result.snapshot()
                .map(snapshot -> "Compacted " + result.filesBefore() + " file(s) into " + result.filesAfter()
                        + " in snapshot " + snapshot.id())
                .orElse("Nothing to compact");
    }

    private static Compaction plan(Call call) {
        Table table = call.table();
        TableStore store = StoredTable.writable(table);
        Filter partitions =
                Filter.bind(PartitionArguments.of(call, table), store.schema().columns());
        Optional<Duration> idleTime = call.find(IDLE_TIME);
        if (idleTime.isPresent()) {
            partitions = Partitions.idleFor(store, partitions, idleTime.get());
        }
        Order order = call.find(ORDER_STRATEGY).orElse(call.find(ORDER_BY).isPresent() ? Order.ORDER : Order.NONE);
        if (order != Order.NONE) {
            List<String> columns = call.find(ORDER_BY).stream()
                    .flatMap(text -> Stream.of(text.split(",", -1)))
                    .map(String::strip)
                    .toList();
            return new SortCompaction(store, partitions, Clustering.valueOf(order.name()), columns);
        }
        if (call.find(ORDER_BY).isPresent()) {
            throw TarnException.invalidArgument("The order_strategy 'none' takes no order_by. Leave out one of them.");
        }
        return call.find(STRATEGY).orElse(Strategy.FULL) == Strategy.FULL
                ? PlannedCompaction.full(store, partitions)
                : PlannedCompaction.minor(store, partitions);
    }
}
