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
import io.tarn.sql.parse.Source;
import io.tarn.sql.parse.TableClauses;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the parts of one statement share. Each table is read at one snapshot throughout. */
final class Execution {
    private final Catalog catalog;
    private final Names names;
    private final Pushdown pushdown;
    private final Cancellation cancellation;
    private final ScanStream.Listener listener;
    private final ReadOptions options;
    private final Map<Version, Relation> pinned = new HashMap<>();
    private final ViewTexts views;

    /** The hints of the query that is being planned. */
    private @Nullable TableClauses hints;

    private final Set<Place> hintsUsed = new HashSet<>();

    private record Place(Source source, int offset) {}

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
        this.views = new ViewTexts(catalog, names);
    }

    ViewTexts views() {
        return views;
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
        hints = clauses;
        Query planned = Query.plan(clauses.query(), relations, views::find, pushdown, cancellation);
        for (TableClauses text :
                Stream.concat(Stream.of(clauses), views.clauses().stream()).toList()) {
            Source source = text.query().source();
            for (int offset : text.options().keySet()) {
                if (!hintsUsed.contains(new Place(source, offset))) {
                    planned.close();
                    throw TableClauses.misplaced(source, offset);
                }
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
        return !ownOptions(name).isEmpty();
    }

    private Map<String, String> ownOptions(Name name) {
        TableClauses clauses = views.clausesOf(name.source()).orElse(hints);
        return clauses == null ? Map.of() : clauses.options().getOrDefault(name.offset(), Map.of());
    }

    Relation relation(Name name) {
        TableName table = names.table(name);
        hintsUsed.add(new Place(name.source(), name.offset()));
        try {
            Version version = new Version(table, options.forTable(ownOptions(name)));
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
