package io.tarn.sql;

import io.tarn.catalog.Catalog;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.sql.arrow.ScanStream;
import io.tarn.sql.engine.Cancellation;
import io.tarn.sql.engine.Columns;
import io.tarn.sql.engine.Pushdown;
import io.tarn.sql.engine.Query;
import io.tarn.sql.engine.Relation;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.TableClauses;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What the parts of one statement share. Each table is read at one snapshot throughout. */
final class Execution {
    private final Catalog catalog;
    private final Names names;
    private final Pushdown pushdown;
    private final Cancellation cancellation;
    private final ScanStream.Listener listener;
    private final ReadOptions options;
    private final Map<Version, Relation> pinned = new HashMap<>();
    /** The hints of the query that is being planned, by the offset of their table's name. */
    private Map<Integer, Map<String, String>> hints = Map.of();

    private final Set<Integer> hintsUsed = new HashSet<>();

    private record Version(TableName table, Map<String, String> options) {}

    Execution(
            Catalog catalog,
            Names names,
            ReadOptions options,
            Pushdown pushdown,
            Cancellation cancellation,
            ScanStream.Listener listener) {
        this.catalog = catalog;
        this.names = names;
        this.options = options;
        this.pushdown = pushdown;
        this.cancellation = cancellation;
        this.listener = listener;
    }

    Catalog catalog() {
        return catalog;
    }

    Names names() {
        return names;
    }

    Table table(Name name) {
        return catalog.table(names.table(name));
    }

    Query plan(Fragment query) {
        return plan(query, this::relation);
    }

    Query plan(Fragment query, Function<Name, Relation> relations) {
        TableClauses clauses = new TableClauses(query);
        hints = clauses.options();
        hintsUsed.clear();
        Query planned = Query.plan(clauses.query(), relations, pushdown, cancellation);
        for (int offset : hints.keySet()) {
            if (!hintsUsed.contains(offset)) {
                planned.close();
                throw TableClauses.misplaced(query.source(), offset);
            }
        }
        return planned;
    }

    Columns start(Query query) {
        return query.start(listener);
    }

    /** Rows that come from no table are the only measure of progress. */
    void wrote(long rows) {
        if (pinned.isEmpty()) {
            listener.read(rows);
        }
    }

    void checkNotCancelled() {
        cancellation.check();
    }

    /** Whether a hint or AS OF follows this name. */
    boolean hasOwnOptions(Name name) {
        return hints.containsKey(name.offset());
    }

    Relation relation(Name name) {
        TableName table = names.table(name);
        hintsUsed.add(name.offset());
        try {
            Version version = new Version(table, options.forTable(hints.getOrDefault(name.offset(), Map.of())));
            return pinned.computeIfAbsent(
                    version, absent -> pin(catalog.table(table).withOptions(version.options())));
        } catch (TarnException e) {
            throw name.locate(e);
        }
    }

    private static Relation pin(Table table) {
        Scan scan = table.newScan().pinned();
        return new Relation(
                table.name(),
                scan,
                scan.snapshot().stream().mapToLong(Snapshot::id).findAny());
    }
}
