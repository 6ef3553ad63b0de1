package io.tarn.spark.scan;

import io.tarn.cluster.SplitGroups;
import io.tarn.error.TarnException;
import io.tarn.predicate.Predicate;
import io.tarn.spark.job.SparkCluster;
import io.tarn.spark.read.Projection;
import io.tarn.spark.read.SplitPartition;
import io.tarn.spark.read.SplitReaders;
import io.tarn.spark.streaming.TableStream;
import io.tarn.spark.types.Conditions;
import io.tarn.spark.types.SparkTypes;
import io.tarn.table.Scan;
import io.tarn.table.Split;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.FieldReference;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportPartitioning;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;
import org.apache.spark.sql.connector.read.partitioning.UnknownPartitioning;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A read with everything pushed down. It plans its splits once, and again if a join narrows its partitions. */
final class TarnScan
        implements Batch, SupportsReportStatistics, SupportsReportPartitioning, SupportsRuntimeV2Filtering {
    /** How much larger rows are taken to be than the files that do not count them. */
    private static final int UNKNOWN_ROWS_EXPANSION = 2;

    private final ScanSource rows;
    private final Projection projection;
    private final String filterText;
    private final Predicate filter;
    private final OptionalInt limit;
    private final RowType expected;
    private @Nullable Scan scan;
    private @Nullable List<Split> splits;
    private @Nullable SplitGroups groups;
    private boolean isGroupedByBucket;

    TarnScan(ScanSource rows, RowType expected, Projection projection, Expression[] pushed, OptionalInt limit) {
        this.rows = rows;
        this.projection = projection;
        this.expected = expected;
        this.filterText = Arrays.toString(pushed);
        this.filter = new Conditions(expected).all(pushed).orElseThrow();
        this.limit = limit;
    }

    private synchronized Scan scan() {
        if (scan == null) {
            Scan selected = rows.scan().get().select(projection.stored());
            selected.outputType().fields().forEach(this::checkType);
            scan = selected.filter(filter);
        }
        return scan;
    }

    private void checkType(Field column) {
        int index = expected.find(column.name());
        if (index >= 0 && !SparkTypes.of(column.type()).sameType(SparkTypes.of(expected.typeAt(index)))) {
            throw TarnException.invalidArgument(
                    "The column '" + column.name() + "' of " + rows.table().name()
                            + " has another type in the version that the options choose. Use VERSION AS OF, or the option 'versionAsOf'.");
        }
    }

    private RowType type() {
        return projection.typeFrom(scan().outputType());
    }

    private synchronized List<Split> splits() {
        if (splits == null) {
            splits = withinLimit(scan().plan());
        }
        return splits;
    }

    private List<Split> withinLimit(List<Split> all) {
        long certain = 0;
        for (int i = 0; limit.isPresent() && i < all.size(); i++) {
            certain += scan().knownRowCount(all.get(i)).orElse(0);
            if (certain >= limit.getAsInt()) {
                return all.subList(0, i + 1);
            }
        }
        return all;
    }

    OptionalLong knownRowCount() {
        List<OptionalLong> counts = splits().stream().map(scan()::knownRowCount).toList();
        return counts.contains(OptionalLong.empty())
                ? OptionalLong.empty()
                : OptionalLong.of(
                        counts.stream().mapToLong(OptionalLong::getAsLong).sum());
    }

    @Override
    public StructType readSchema() {
        return SparkTypes.of(type());
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public MicroBatchStream toMicroBatchStream(String checkpoint) {
        return new TableStream(rows.table(), expected);
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public synchronized InputPartition[] planInputPartitions() {
        // A join by buckets has counted each one's groups, so a filter at run time must not make them smaller.
        SplitGroups sized = groups != null && isGroupedByBucket
                ? groups
                : new SplitGroups(rows.table().schema().options(), splits(), SparkCluster.cores());
        groups = sized;
        if (!isGroupedByBucket) {
            return sized.of(splits()).stream().map(SplitPartition.Any::new).toArray(InputPartition[]::new);
        }
        return splits().stream()
                .collect(Collectors.groupingBy(
                        split -> split.bucket().orElseThrow().number()))
                .entrySet()
                .stream()
                .flatMap(bucket -> sized.of(bucket.getValue()).stream()
                        .map(group -> new SplitPartition.OfBucket(group, bucket.getKey())))
                .toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new SplitReaders(rows.table().handle(), rows.splits(), projection, type(), filter, rows.nanos());
    }

    @Override
    public Partitioning outputPartitioning() {
        Optional<Partitioning> grouped = BucketGrouping.of(rows.table(), projection.names(), splits());
        isGroupedByBucket = grouped.isPresent();
        return grouped.orElseGet(() -> new UnknownPartitioning(splits().size()));
    }

    @Override
    public Statistics estimateStatistics() {
        long count = Split.totalRows(splits());
        return count == Split.UNKNOWN_ROWS
                ? new Estimate(
                        OptionalLong.of(
                                splits().stream().mapToLong(Split::sizeBytes).sum() * UNKNOWN_ROWS_EXPANSION),
                        OptionalLong.empty())
                : new Estimate(
                        OptionalLong.of(count * Math.max(1, readSchema().defaultSize())), OptionalLong.of(count));
    }

    private record Estimate(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

    @Override
    public NamedReference[] filterAttributes() {
        return rows.table().partitionsAmong(type()).names().stream()
                .map(FieldReference::column)
                .toArray(NamedReference[]::new);
    }

    /** Conditions on partitions are settled by planning, so the readers need not know of them. */
    @Override
    public synchronized void filter(org.apache.spark.sql.connector.expressions.filter.Predicate[] predicates) {
        Conditions onPartitions = new Conditions(rows.table().partitionsAmong(type()));
        for (Expression predicate : predicates) {
            scan = onPartitions.convert(predicate).map(scan()::filter).orElse(scan());
        }
        splits = null;
    }

    @Override
    public String description() {
        return "TarnScan " + rows.table().name() + ", filters " + filterText
                + (limit.isPresent() ? ", limit " + limit.getAsInt() : "");
    }

    /** Spark shares the work of equal scans within a query. */
    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof TarnScan that
                        && identity().equals(that.identity())
                        && scan().snapshot().equals(that.scan().snapshot()));
    }

    @Override
    public int hashCode() {
        return identity().hashCode();
    }

    private List<Object> identity() {
        return List.of(rows.table(), rows.splits(), projection, filter, limit);
    }
}
