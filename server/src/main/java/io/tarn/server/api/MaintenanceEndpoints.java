package io.tarn.server.api;

import io.tarn.internal.json.Json;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.http.Tree;
import io.tarn.server.maintenance.MaintenanceEvent;
import io.tarn.server.maintenance.MaintenanceHistory;

/** What maintenance has done to a table. Events name partitions and files, so they are for the table's readers. */
record MaintenanceEndpoints(Services services) {
    void addTo(Routes routes) {
        routes.table("GET", "/maintenance", Need.READ, this::list);
    }

    private Object list(Call call, HostedTable table) {
        services.guards().requireUnrestrictedOrTrusted(call.caller(), table.entry());
        return Tree.page(
                "events",
                new MaintenanceHistory(services.database())
                        .list(table.entry().id(), call.paging())
                        .map(MaintenanceEndpoints::tree));
    }

    private static Object tree(MaintenanceEvent event) {
        return Json.object(
                "time",
                event.timeMillis(),
                "durationMillis",
                event.durationMillis(),
                "branch",
                event.branch(),
                "task",
                event.task().name(),
                "outcome",
                event.outcome().name(),
                "detail",
                event.detail(),
                "remedy",
                event.remedy());
    }
}
