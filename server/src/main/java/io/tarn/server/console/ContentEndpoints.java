package io.tarn.server.console;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.objects.ObjectTable;
import io.tarn.operation.Preview;
import io.tarn.server.api.Call;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.api.Routes;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.api.Services;
import io.tarn.server.catalog.CallerView;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import io.tarn.storage.FileStatus;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's first rows, and an object table's files. Both are data, so they go into the audit log. */
record ContentEndpoints(Services services, Turns turns) {
    private static final int PREVIEW_ROWS = 100;
    private static final Duration PREVIEW_PATIENCE = Duration.ofSeconds(5);

    /** Storage may list in any order, so each page takes a whole listing: on S3, a request for every thousand. */
    private static final int MAX_FOLDER_ENTRIES = 10_000;

    void addTo(Routes routes) {
        routes.table("GET", "/console/rows", Need.READ, Effect.RECORDED, this::rows);
        routes.table("GET", "/console/files", Need.READ, Effect.RECORDED, this::files);
    }

    private Object rows(Call call, HostedTable table) {
        String tag = call.exchange().findParameter("tag");
        String snapshot = call.exchange().findParameter("snapshot");
        Long snapshotId = snapshot == null ? null : Long.valueOf(snapshot);
        if (tag != null && table.tags().find(tag).isEmpty()) {
            throw ApiException.missing("TAG", tag);
        }
        if (snapshotId != null && table.snapshots().find(snapshotId).isEmpty()) {
            throw ApiException.missing("SNAPSHOT", snapshotId);
        }
        CallerView view = services.view(call.caller(), table);
        Preview preview = discreetly(call, table, () -> {
            Table opened = view.open();
            Scan scan = view.scan(opened, tag, snapshotId);
            return turns.take(
                    opened, scan.snapshot().orElse(null), () -> Preview.of(scan, PREVIEW_ROWS, PREVIEW_PATIENCE));
        });
        return Json.object(
                "columns",
                        preview.columns().fields().stream()
                                .map(column -> Json.object(
                                        "name",
                                        column.name(),
                                        "type",
                                        column.type().withNullable(true).toString()))
                                .toList(),
                "rows",
                        preview.rows().stream()
                                .map(row -> row.stream().map(Tree::orNull).toList())
                                .toList(),
                "complete", preview.isComplete());
    }

    /** The core's errors name files, whose paths hold the values of partitions. */
    private Preview discreetly(Call call, HostedTable table, Supplier<Preview> read) {
        try {
            return read.get();
        } catch (TarnException | IllegalArgumentException e) {
            if (services.guards().requireReader(call.caller(), table.entry())) {
                throw new TarnException(
                        ErrorCode.STORAGE,
                        "Cannot read " + table.name() + ". The server's log has the cause under this request's id.",
                        e);
            }
            throw e;
        }
    }

    private Object files(Call call, HostedTable table) {
        if (!(services.view(call.caller(), table).open() instanceof ObjectTable objects)) {
            throw TarnException.invalidArgument(table.name() + " is no object table. Name one.");
        }
        String start = Objects.requireNonNullElse(call.exchange().findParameter("start"), "");
        List<FileStatus> entries = turns.take(objects, () -> {
            try (Stream<FileStatus> all = objects.folder(start)) {
                return all.limit(MAX_FOLDER_ENTRIES + 1).toList();
            }
        });
        Map<String, @Nullable Object> answer = Tree.page(
                "files",
                call.paging()
                        .among(entries.stream(), ContentEndpoints::foldersFirst, Comparator.naturalOrder())
                        .map(entry -> Json.object(
                                "name", entry.location().name(),
                                "folder", entry.directory(),
                                "sizeBytes", entry.sizeBytes(),
                                "modifiedAt", entry.modifiedMillis())));
        answer.put("complete", entries.size() <= MAX_FOLDER_ENTRIES);
        return answer;
    }

    private static String foldersFirst(FileStatus entry) {
        return (entry.directory() ? "0" : "1") + entry.location().name();
    }
}
