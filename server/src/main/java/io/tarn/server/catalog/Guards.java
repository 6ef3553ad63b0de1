package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.rest.wire.PolicyJson;
import io.tarn.server.access.Access;
import io.tarn.server.access.Caller;
import io.tarn.server.access.FieldIds;
import io.tarn.server.access.Grants;
import io.tarn.server.access.Policies;
import io.tarn.server.access.Policies.Policy;
import io.tarn.server.access.ResourceType;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What row filters, column masks and column grants mean for a caller. Whatever is unclear is refused. */
public record Guards(ServerDatabase database, Grants grants, Policies policies) {

    /** What a client must apply: filters that must all hold, and a mask for each column. */
    public record Restrictions(List<String> filters, Map<String, String> masks) {}

    /** Comes before a table gets a policy or a column grant. From then on its clients are told to ask for them. */
    public void guard(Entry table) {
        database.update("UPDATE entries SET guarded = 1 WHERE id = ?", table.id());
    }

    /** Requires the right to read the table, or some of its columns. Returns whether the caller may see less than all. */
    public boolean requireReader(Caller caller, Entry table) {
        if (mayReadAllColumns(caller, table)) {
            return table.guarded() && !policiesOf(caller, table).isEmpty();
        }
        if (grants.columnRules(caller, table.resource()).isEmpty()) {
            grants.require(caller, table.resource(), Access.SELECT);
        }
        return true;
    }

    /** For what would show a restricted caller more than it may see, unless its engine hides the rest. */
    public void requireUnrestrictedOrTrusted(Caller caller, Entry table) {
        if (requireReader(caller, table) && !caller.trustedEngine()) {
            throw ApiException.forbidden(
                    caller.name() + " may see only part of " + table.name()
                            + ", and clients apply such limits themselves. Ask an administrator to mark its engine as trusted.");
        }
    }

    /** What a query must apply, if the caller may run it.
     *
     * @param selected the columns that the query reads; absent means all */
    public Restrictions restrictions(
            Caller caller, Entry table, Supplier<RowType> schema, @Nullable List<String> selected) {
        if (!requireReader(caller, table)) {
            return new Restrictions(List.of(), Map.of());
        }
        RowType columns = schema.get();
        if (!mayReadAllColumns(caller, table)) {
            checkColumns(caller, table, columns, selected == null ? columns.names() : selected);
        }
        List<String> filters = new ArrayList<>();
        Map<String, String> masks = new TreeMap<>();
        for (Policy policy : policiesOf(caller, table)) {
            try {
                columnsOf(policy, columns);
            } catch (TarnException e) {
                throw ApiException.forbidden("A policy of " + table.name()
                        + " does not fit this schema. Ask an administrator to replace it.");
            }
            if (policy.isRowFilter()) {
                filters.add(policy.expression());
            } else if (!policy.expression()
                    .equals(masks.computeIfAbsent(policy.column(), unused -> policy.expression()))) {
                // Either mask may show what the other hides.
                masks.put(policy.column(), "{\"name\":\"NULL\"}");
            }
        }
        return new Restrictions(filters, masks);
    }

    /** Refuses a branch in which a name that limits the caller means another column. */
    public void requireSameColumns(Caller caller, HostedTable table, RowType columns) {
        List<FieldIds> named = new ArrayList<>();
        policiesOf(caller, table.entry()).forEach(policy -> named.add(policy.ids()));
        if (!mayReadAllColumns(caller, table.entry())) {
            grants.columnRules(caller, table.entry().resource()).forEach(rule -> named.add(rule.ids()));
        }
        if (named.stream().anyMatch(ids -> !ids.fit(columns))) {
            throw ApiException.forbidden("A policy or a column grant names a column that is another one in "
                    + table.name() + ". Ask an administrator to replace it.");
        }
    }

    /** Whether {@link #requireReader} would pass. */
    public boolean mayRead(Caller caller, Entry table) {
        return mayReadAllColumns(caller, table)
                || !grants.columnRules(caller, table.resource()).isEmpty();
    }

    boolean mayReadAllColumns(Caller caller, Entry table) {
        return grants.allows(caller, table.resource(), Access.SELECT, Access.UPDATE);
    }

    /** The names that the caller's column grants open. */
    Set<String> grantedColumns(Caller caller, Entry table, RowType columns) {
        // In an old branch, an excluded column may go by another name.
        return grants.columnRules(caller, table.resource()).stream()
                .filter(rule -> !rule.excluded() || columns.names().containsAll(rule.names()))
                .flatMap(rule -> columns.names().stream().filter(rule::allows))
                .collect(Collectors.toSet());
    }

    private void checkColumns(Caller caller, Entry table, RowType columns, List<String> selected) {
        Set<String> granted = grantedColumns(caller, table, columns);
        for (String column : selected) {
            if (!granted.contains(column)) {
                throw new ApiException(
                        403,
                        caller.name() + " lacks SELECT on the column " + column + " of " + table.name()
                                + ". Leave it out, or ask for a grant.",
                        "COLUMN",
                        column);
            }
        }
    }

    /** Checks a policy against a table's columns, and returns those that it names. */
    public static Set<String> columnsOf(Policy policy, RowType columns) {
        if (policy.isRowFilter()) {
            return PolicyJson.checkFilter(policy.expression(), columns);
        }
        Set<String> names = new HashSet<>(PolicyJson.checkMask(policy.expression(), policy.column(), columns));
        names.add(policy.column());
        return names;
    }

    /** Policies name columns, so one that was renamed, dropped or retyped would slip out from under them. */
    void checkKeepsColumns(Entry table, RowType before, RowType after) {
        if (!table.guarded()) {
            return;
        }
        Set<String> named = new TreeSet<>();
        policies.on(table.id()).forEach(policy -> named.addAll(columnsOf(policy, before)));
        grants.on(table.resource().as(ResourceType.COLUMN))
                .forEach(grant ->
                        named.addAll(Objects.requireNonNull(grant.columns()).names()));
        for (String column : named) {
            if (!identity(before, column).equals(identity(after, column))) {
                throw TarnException.invalidArgument("Cannot change the column " + column + " of " + table.name()
                        + ": a policy or a column grant names it. Drop that first.");
            }
        }
    }

    private static List<Object> identity(RowType columns, String name) {
        int index = columns.find(name);
        return index < 0 ? List.of() : List.of(columns.field(index).id(), columns.typeAt(index));
    }

    private List<Policy> policiesOf(Caller caller, Entry table) {
        return policies.on(table.id()).stream()
                .filter(policy -> caller.identities().contains(policy.principal()))
                .toList();
    }
}
