package io.tarn.server.api;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.server.access.Access;
import io.tarn.server.access.Grant;
import io.tarn.server.access.Grants;
import io.tarn.server.access.Resource;
import io.tarn.server.access.ResourceType;
import io.tarn.server.api.Endpoint.Effect;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.http.Exchange;
import io.tarn.server.http.Tree;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Granting, revoking and listing permissions. */
record PermissionEndpoints(Services services) {
    void addTo(Routes routes) {
        routes.catalog("POST", "/permissions/grant", Effect.CHANGES_ACCESS, this::grant);
        routes.catalog("POST", "/permissions/revoke", Effect.CHANGES_ACCESS, call -> {
            Target target = target(call);
            call.require(target.managed(), Access.GRANT);
            services.grants()
                    .revoke(Grant.on(
                            target.resource(), call.noting(call.body().text("principal")), access(call, target)));
            return Routes.DONE;
        });
        routes.catalog("GET", "/permissions", Effect.READS, this::list);
    }

    /** A resource, with the names by which a request gave it. */
    private record Target(
            Resource resource,
            @Nullable String database,
            @Nullable Entry entry) {
        Resource managed() {
            return entry == null ? resource : entry.resource();
        }
    }

    private Object grant(Call call) {
        JsonObject body = call.body();
        Target target = target(call);
        Resource resource = target.resource();
        Access access = access(call, target);
        long until = expiry(body.findText("expireTime"));
        services.grants().requireMayGrant(call.caller(), resource, access, until);
        String principal =
                services.principals().get(call.noting(body.text("principal"))).name();
        if ((resource.type() == ResourceType.COLUMN) != (body.findValue("columns") != null)) {
            throw new IllegalArgumentException("a grant has 'columns' if, and only if, it is on COLUMN");
        }
        Grant.Columns columns =
                resource.type() == ResourceType.COLUMN ? columns(call, Objects.requireNonNull(target.entry())) : null;
        services.grants()
                .add(
                        services.database(),
                        new Grant(
                                resource.catalog(), resource.type(), resource.id(), principal, access, columns, until));
        return Routes.DONE;
    }

    private Grant.Columns columns(Call call, Entry table) {
        Grant.Columns columns = Grant.Columns.of(call.body().object("columns"))
                .boundTo(PolicyEndpoints.columnsOf(services, HostedTable.of(call.catalog(), table)));
        call.noting(columns.toTree());
        services.guards().guard(table);
        return columns;
    }

    private static long expiry(@Nullable String text) {
        try {
            return text == null ? Grant.FOREVER : Instant.parse(text).toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException("'expireTime' takes a time such as 2030-01-31T12:00:00Z", e);
        }
    }

    /** Those on one resource, or without a resource, all or those of one principal. Everybody may see their own. */
    private Object list(Call call) {
        Exchange exchange = call.exchange();
        String type = exchange.findParameter("resourceType");
        String principal = exchange.findParameter("principal");
        String access = exchange.findParameter("access");
        boolean isOwn = principal != null && call.caller().identities().contains(principal);
        Stream<Grants.Named> found;
        if (type == null) {
            if (!isOwn) {
                call.caller().requireAdministrator();
            }
            found = services.grants().in(call.catalog().name(), principal).stream();
        } else {
            Target target = target(call, type, exchange::parameter);
            if (!isOwn) {
                call.require(target.managed(), Access.GRANT);
            }
            found = services.grants().on(target.resource()).stream()
                    .filter(grant -> principal == null || grant.principal().equals(principal))
                    .map(grant -> new Grants.Named(
                            grant,
                            target.database(),
                            target.entry() == null
                                    ? null
                                    : target.entry().name().table()));
        }
        return Tree.page(
                "permissions",
                call.paging()
                        .among(
                                found.filter(named -> access == null
                                        || named.grant().access().name().equalsIgnoreCase(access)),
                                named -> String.join(
                                        " ",
                                        named.grant().type().name(),
                                        named.grant().resourceId(),
                                        named.grant().principal(),
                                        named.grant().access().name()),
                                Comparator.naturalOrder())
                        .map(PermissionEndpoints::tree));
    }

    private static Object tree(Grants.Named named) {
        Grant grant = named.grant();
        Grant.Columns columns = grant.columns();
        return Json.object(
                "resource",
                Json.object(
                        "type",
                        grant.type().name(),
                        "database",
                        named.database(),
                        memberOf(grant.type()),
                        named.entry()),
                "access",
                grant.access().name(),
                "principal",
                grant.principal(),
                "columns",
                columns == null ? null : columns.toTree(),
                "expireTime",
                grant.expiresAtMillis() == Grant.FOREVER
                        ? null
                        : Instant.ofEpochMilli(grant.expiresAtMillis()).toString());
    }

    private static Target target(Call call) {
        JsonObject json = call.body().object("resource");
        Target target = target(call, json.text("type"), json::text);
        call.noting(target.resource());
        return target;
    }

    private static Target target(Call call, String typeName, UnaryOperator<String> names) {
        ResourceType type = oneOf("resource type", typeName, List.of(ResourceType.values()));
        return switch (type) {
            case CATALOG, CATALOG_ALL -> new Target(call.catalog().resource().as(type), null, null);
            case DATABASE, DATABASE_ALL ->
                new Target(call.database(names.apply("database")).resource().as(type), names.apply("database"), null);
            case TABLE, COLUMN, VIEW, FUNCTION -> {
                Entry entry = call.entry(
                        type == ResourceType.COLUMN ? ResourceType.TABLE : type,
                        new TableName(names.apply("database"), names.apply(memberOf(type))));
                yield new Target(entry.resource().as(type), entry.name().database(), entry);
            }
        };
    }

    private static String memberOf(ResourceType type) {
        return type == ResourceType.VIEW ? "view" : type == ResourceType.FUNCTION ? "function" : "table";
    }

    private static Access access(Call call, Target target) {
        return call.noting(oneOf(
                "access on " + target.resource().type(),
                call.body().text("access"),
                target.resource().type().accesses()));
    }

    private static <E extends Enum<E>> E oneOf(String noun, String given, Collection<E> choices) {
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> TarnException.invalidArgument(
                        "There is no " + noun + " '" + given + "'. Use one of " + choices + "."));
    }
}
