package io.tarn.procedure;

import io.tarn.error.TarnException;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.operation.Reorganise;
import io.tarn.predicate.Predicate;
import io.tarn.table.Table;
import java.util.List;

/** Changes the number of buckets. */
final class RescaleProcedure {
    private static final Parameter<Integer> COUNT =
            Parameter.integer("bucket_num", 1, "The buckets of each partition; by default, the table's `bucket`.");
    private static final Parameter<String> PARTITION = Parameter.text(
                    "partition", "Only these partitions, as in `day=2024-01-02`.")
            .alias("partitions");

    static final List<Procedure> ALL = List.of(Procedure.reporting(
            "rescale",
            "Rewrites partitions with another number of buckets.",
            List.of(Parameter.TABLE, COUNT, PARTITION),
            RescaleProcedure::rescale));

    private RescaleProcedure() {}

    private static String rescale(Call call) {
        Table table = call.table();
        int count =
                call.find(COUNT).orElse(BucketOptions.BUCKET.get(table.schema().options()));
        if (count == BucketOptions.POSTPONED) {
            throw TarnException.invalidArgument(table.name() + " has no bucket count of its own. Give 'bucket_num'.");
        }
        Predicate partitions = call.find(PARTITION)
                .map(text -> PartitionArguments.parse(table, text))
                .orElse(Predicate.and());
        return Reorganise.rescale(call.caller().catalog(), table.name(), partitions, count)
                .snapshot()
                .map(snapshot -> "Rescaled to " + count + " bucket(s) in snapshot " + snapshot.id())
                .orElse("Nothing to rewrite");
    }
}
