package io.tarn.cli;

import io.tarn.internal.words.Amounts;
import io.tarn.operation.Status;
import io.tarn.snapshot.Snapshot;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One table's status, for people. */
record StatusText(Status.Report report) {
    private static final int LISTED = 5;

    List<String> lines() {
        if (report.snapshot().isEmpty()) {
            return List.of(report.table() + " has no snapshot yet.");
        }
        Snapshot snapshot = report.snapshot().get();
        List<String> lines = new ArrayList<>();
        lines.add(report.table() + " at snapshot " + snapshot.id() + ", of "
                + Instant.ofEpochMilli(snapshot.timeMillis()).truncatedTo(ChronoUnit.SECONDS));
        lines.add("");
        add(
                lines,
                "Size",
                List.of(Amounts.size(report.sizeBytes()) + ", " + Amounts.count(report.rowCount(), "stored row")
                        + (report.partitionCount() == 0
                                ? ""
                                : ", " + Amounts.count(report.partitionCount(), "partition"))
                        + ", " + Amounts.count(report.bucketCount(), "bucket")));
        add(
                lines,
                "History",
                List.of(Amounts.count(report.snapshotCount(), "snapshot") + "; the latest has "
                        + Amounts.count(report.manifestCount(), "manifest")));
        add(
                lines,
                "Files",
                report.fileSizes().stream()
                        .filter(range -> range.fileCount() > 0)
                        .map(StatusText::range)
                        .toList());
        add(
                lines,
                "Sorted runs",
                report.buckets().stream()
                        .filter(bucket -> bucket.sortedRuns() > 0)
                        .limit(LISTED)
                        .map(StatusText::runs)
                        .toList());
        add(
                lines,
                "Skew",
                List.of(
                        report.skew() < 1.05
                                ? "none"
                                : "the fullest bucket has " + Math.round(report.skew() * 10) / 10.0
                                        + " times its share"));
        add(
                lines,
                "Consumers",
                report.consumers().stream().limit(LISTED).map(StatusText::lag).toList());
        lines.add("");
        for (Status.Advice advice : report.advice()) {
            lines.add(advice.finding());
            lines.add("  " + advice.remedy());
        }
        if (report.advice().isEmpty()) {
            lines.add("Nothing needs doing.");
        }
        return lines;
    }

    private static void add(List<String> lines, String label, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            lines.add("  " + "%-13s".formatted(i == 0 ? label : "") + values.get(i));
        }
    }

    private static String range(Status.SizeRange range) {
        return Amounts.count(range.fileCount(), "file")
                + (range.fromBytes() == 0
                        ? ""
                        : " from " + Amounts.size(range.fromBytes()).replace(".0", ""))
                + (range.toBytes() == Long.MAX_VALUE
                        ? ""
                        : (range.fromBytes() == 0 ? " under " : " to ")
                                + Amounts.size(range.toBytes()).replace(".0", ""));
    }

    private static String runs(Status.Bucket bucket) {
        return bucket.sortedRuns() + " in bucket " + bucket.bucket()
                + (bucket.partition().isEmpty() ? "" : " of " + bucket.partition())
                + bucket.levels().stream()
                        .map(level -> "level " + level.level() + ": " + Amounts.count(level.fileCount(), "file") + ", "
                                + Amounts.size(level.sizeBytes()))
                        .collect(Collectors.joining("; ", " (", ")"));
    }

    private static String lag(Status.ConsumerLag consumer) {
        return consumer.id()
                + (consumer.snapshotsBehind() == 0
                        ? " is up to date"
                        : " is " + Amounts.count(consumer.snapshotsBehind(), "snapshot") + " and "
                                + Amounts.count(consumer.lag().toMinutes(), "minute") + " behind");
    }
}
