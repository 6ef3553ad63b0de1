package io.tarn.server.console;

import io.tarn.internal.json.Json;
import io.tarn.operation.Growth;
import io.tarn.operation.Status;
import io.tarn.server.api.Call;
import io.tarn.server.api.Routes;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.api.Services;
import io.tarn.server.catalog.CallerView;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.http.ApiException;
import io.tarn.server.maintenance.RequestedCompaction;
import io.tarn.table.Compaction;
import io.tarn.table.Table;
import java.util.List;

/** How a table's files stand, and compacting them. Both tell of every row, so neither is for a restricted caller. */
record UpkeepEndpoints(Services services, Turns turns, RequestedCompaction compaction) {
    void addTo(Routes routes) {
        routes.table("GET", "/console/status", Need.READ, (call, hosted) -> {
            Table table = whole(call, hosted).open();
            return turns.take(table, () -> status(table));
        });
        routes.table("POST", "/console/compact", Need.WRITE, (call, table) -> {
            whole(call, table).requireFilesOpen();
            Compaction.Result result = compaction.run(table, call.caller().name());
            return Json.object(
                    "filesBefore", result.filesBefore(),
                    "filesAfter", result.filesAfter(),
                    "bytesBefore", result.bytesBefore(),
                    "bytesAfter", result.bytesAfter());
        });
    }

    /** Not even for a trusted engine, since nothing between here and the caller's eyes hides the rest. */
    private CallerView whole(Call call, HostedTable table) {
        if (services.guards().requireReader(call.caller(), table.entry())) {
            throw ApiException.forbidden(call.caller().name() + " may see only part of " + table.name()
                    + ", and its files would tell of the rest.");
        }
        return services.view(call.caller(), table);
    }

    private static Object status(Table table) {
        Status.Report report = Status.of(table);
        List<Growth.Point> growth = report.snapshot()
                .map(latest -> Growth.upTo(table, new Growth.Point(latest, report.fileCount(), report.sizeBytes()))
                        .points())
                .orElse(List.of());
        return Json.object(
                "snapshot",
                        report.snapshot()
                                .map(latest -> Json.object("id", latest.id(), "time", latest.timeMillis()))
                                .orElse(null),
                "snapshotCount", report.snapshotCount(),
                "rowCount", report.rowCount(),
                "sizeBytes", report.sizeBytes(),
                "fileCount", report.fileCount(),
                "smallFileCount", report.smallFileCount(),
                "manifestCount", report.manifestCount(),
                "partitionCount", report.partitionCount(),
                "bucketCount", report.bucketCount(),
                "maxSortedRuns", report.maxSortedRuns(),
                "skew", report.skew(),
                "growth", growth.stream().map(UpkeepEndpoints::point).toList(),
                "fileSizes",
                        report.fileSizes().stream().map(UpkeepEndpoints::range).toList(),
                "buckets",
                        report.buckets().stream().map(UpkeepEndpoints::bucket).toList(),
                "consumers",
                        report.consumers().stream()
                                .map(UpkeepEndpoints::consumer)
                                .toList(),
                "advice",
                        report.advice().stream()
                                .map(advice -> Json.object("finding", advice.finding(), "remedy", advice.remedy()))
                                .toList());
    }

    private static Object point(Growth.Point point) {
        return Json.object(
                "id",
                point.snapshot().id(),
                "time",
                point.snapshot().timeMillis(),
                "fileCount",
                point.fileCount(),
                "sizeBytes",
                point.sizeBytes());
    }

    private static Object range(Status.SizeRange range) {
        return Json.object(
                "fromBytes",
                range.fromBytes(),
                "toBytes",
                range.toBytes() == Long.MAX_VALUE ? null : range.toBytes(),
                "fileCount",
                range.fileCount(),
                "sizeBytes",
                range.sizeBytes());
    }

    private static Object bucket(Status.Bucket bucket) {
        return Json.object(
                "partition", bucket.partition(),
                "bucket", bucket.bucket(),
                "sortedRuns", bucket.sortedRuns(),
                "fileCount", bucket.fileCount(),
                "sizeBytes", bucket.sizeBytes(),
                "levels",
                        bucket.levels().stream()
                                .map(level -> Json.object(
                                        "level",
                                        level.level(),
                                        "fileCount",
                                        level.fileCount(),
                                        "sizeBytes",
                                        level.sizeBytes()))
                                .toList());
    }

    private static Object consumer(Status.ConsumerLag consumer) {
        return Json.object(
                "id",
                consumer.id(),
                "snapshotsBehind",
                consumer.snapshotsBehind(),
                "lagMillis",
                consumer.lag().toMillis(),
                "lastProgress",
                consumer.lastProgress().toEpochMilli());
    }
}
