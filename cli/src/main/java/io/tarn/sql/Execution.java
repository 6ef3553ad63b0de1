package io.tarn.sql;

import io.tarn.catalog.Catalog;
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
import io.tarn.table.Scan;
import io.tarn.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** What the parts of one statement share. Each table is read at one snapshot throughout. */
final class Execution {
    private final Catalog catalog;
    private final Names names;
    private final Pushdown pushdown;
    private final Cancellation cancellation;
    private final ScanStream.Listener listener;
    private final Map<TableName, Relation> pinned = new HashMap<>();

    Execution(
            Catalog catalog, Names names, Pushdown pushdown, Cancellation cancellation, ScanStream.Listener listener) {
        this.catalog = catalog;
        this.names = names;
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
        return Query.plan(query, relations, pushdown, cancellation);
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

    Relation relation(Name name) {
        return pinned.computeIfAbsent(names.table(name), resolved -> pin(catalog.table(resolved)));
    }

    private static Relation pin(Table table) {
        Scan scan = table.newScan().pinned();
        return new Relation(
                table.name(),
                scan,
                scan.snapshot().stream().mapToLong(Snapshot::id).findAny());
    }
}
