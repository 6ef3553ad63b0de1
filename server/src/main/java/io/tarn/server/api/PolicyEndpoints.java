package io.tarn.server.api;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.access.FieldIds;
import io.tarn.server.access.Policies.Policy;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.api.Routes.Need;
import io.tarn.server.catalog.ForeignTypes;
import io.tarn.server.catalog.Guards;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Tree;
import io.tarn.types.RowType;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Row filters and column masks: managing them, and telling a reader which to apply. */
record PolicyEndpoints(Services services) {
    private static final String ROW_FILTER = "ROW_FILTER";
    private static final String MASK = "COLUMN_MASKING";

    void addTo(Routes routes) {
        routes.table("POST", "/auth", Need.READ, Effect.READS, (call, table) -> {
            if (table.entry().guarded()) {
                services.guards().requireSameColumns(call.caller(), table, columnsOf(services, table));
            }
            Guards.Restrictions restrictions = services.guards()
                    .restrictions(
                            call.caller(),
                            table.entry(),
                            () -> columnsOf(services, table),
                            call.body().findValue("select") == null
                                    ? null
                                    : call.body().texts("select"));
            return Json.object("filter", restrictions.filters(), "columnMasking", restrictions.masks());
        });
        routes.table("GET", "/policies", Need.GRANT, this::list);
        routes.table("POST", "/policies", Need.GRANT, this::add);
        routes.table("POST", "/policies/drop", Need.GRANT, (call, table) -> {
            String type = call.body().text("type");
            if (!type.equals(ROW_FILTER) && !type.equals(MASK)) {
                throw new IllegalArgumentException("'type' takes " + ROW_FILTER + " or " + MASK);
            }
            Policy policy = new Policy(
                    call.body().text("principal"),
                    type.equals(MASK) ? call.body().text("column") : "",
                    "");
            if (!services.policies().remove(table.entry().id(), policy.principal(), policy.column())) {
                throw ApiException.missing("POLICY", nameOf(policy));
            }
            call.noting(nameOf(policy));
            return Routes.DONE;
        });
    }

    static RowType columnsOf(Services services, HostedTable table) {
        return ForeignTypes.fieldsOf(services.definitions().current(table));
    }

    private Object add(Call call, HostedTable table) {
        JsonObject body = call.body();
        String principal = services.principals().get(body.text("principal")).name();
        boolean isFilter = body.findValue("rowFilter") != null;
        if (isFilter == (body.findValue("columnMask") != null)) {
            throw new IllegalArgumentException("a policy has either 'rowFilter' or 'columnMask'");
        }
        Policy policy = isFilter
                ? new Policy(principal, "", body.object("rowFilter").text("predicate"))
                : new Policy(
                        principal,
                        body.object("columnMask").text("onColumn"),
                        body.object("columnMask").text("transform"));
        RowType columns = columnsOf(services, table.main());
        FieldIds ids = FieldIds.of(Guards.columnsOf(policy, columns), columns);
        services.guards().guard(table.entry());
        if (!services.policies().add(table.entry().id(), policy.boundTo(ids))) {
            throw ApiException.taken("POLICY", nameOf(policy));
        }
        call.noting(nameOf(policy));
        return Routes.DONE;
    }

    private Object list(Call call, HostedTable table) {
        Stream<Policy> found = services.policies().on(table.entry().id()).stream()
                .filter(policy -> matches(call, "type", typeOf(policy))
                        && matches(call, "principal", policy.principal())
                        && matches(call, "column", policy.column()));
        Object resource = Json.object(
                "type",
                "TABLE",
                "database",
                table.name().database(),
                "table",
                table.entry().name().table());
        return Tree.page(
                "policies",
                call.paging()
                        .among(found, PolicyEndpoints::nameOf, Comparator.naturalOrder())
                        .map(policy -> policy.isRowFilter()
                                ? Json.object(
                                        "resource",
                                        resource,
                                        "principal",
                                        policy.principal(),
                                        "rowFilter",
                                        Map.of("predicate", policy.expression()))
                                : Json.object(
                                        "resource",
                                        resource,
                                        "principal",
                                        policy.principal(),
                                        "columnMask",
                                        Map.of("onColumn", policy.column(), "transform", policy.expression()))));
    }

    private static boolean matches(Call call, String parameter, String value) {
        return value.equals(Objects.requireNonNullElse(call.exchange().findParameter(parameter), value));
    }

    private static String typeOf(Policy policy) {
        return policy.isRowFilter() ? ROW_FILTER : MASK;
    }

    private static String nameOf(Policy policy) {
        return typeOf(policy) + " for " + policy.principal() + (policy.isRowFilter() ? "" : " on " + policy.column());
    }
}
