package io.tarn.sql.engine;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** All that a query reads, directly or through views. */
final class References {
    private static final int MAX_VIEW_DEPTH = 16;
    private static final int MAX_VIEWS = 200;

    private final Engine engine;
    private final Function<Name, Relation> relations;
    private final Function<Name, Optional<ViewText>> viewTexts;
    private final List<TableScan> scans = new ArrayList<>();
    private final List<ViewScan> views = new ArrayList<>();
    private final List<TableName> enclosing = new ArrayList<>();
    private boolean recursive;

    /** What stands for a name in the engine: a view, which is alone in its schema. */
    record Target(TableName name, String schema, String view) {}

    References(Engine engine, Function<Name, Relation> relations, Function<Name, Optional<ViewText>> viewTexts) {
        this.engine = engine;
        this.relations = relations;
        this.viewTexts = viewTexts;
    }

    List<TableScan> scans() {
        return scans;
    }

    /** Each comes after those that it reads. */
    List<ViewScan> views() {
        return views;
    }

    boolean isRecursive() {
        return recursive;
    }

    void markRecursive() {
        recursive = true;
    }

    Target add(Name name, Fragment query) {
        Optional<ViewText> view = viewTexts.apply(name);
        if (view.isPresent()) {
            try {
                return addView(name, view.get());
            } catch (SQLException e) {
                throw name.locate(EngineErrors.translate(e, null));
            } catch (TarnException e) {
                throw enclosing.isEmpty() ? name.locate(e) : e;
            }
        }
        TableScan scan = new TableScan(scans.size(), name, relations.apply(name));
        scan.refuseAmbiguousColumns(query);
        scans.add(scan);
        return new Target(scan.relation().name(), scan.schema(), scan.view());
    }

    private Target addView(Name name, ViewText text) throws SQLException {
        checkLimits(text.name());
        Fragment query = text.query();
        enclosing.add(text.name());
        try {
            if (!Pivots.placeholders(query).isEmpty()) {
                throw TarnException.unsupported("A PIVOT in a view must list its values with IN.");
            }
            ViewRules rules = new ViewRules(text.name());
            EngineSql parsed = new EngineSql(query, Map.of());
            Json statements = Planner.syntaxTree(engine, query, parsed);
            if (statements.items().size() != 1) {
                throw ViewRules.refusal("hold several statements");
            }
            TableFinder finder = new TableFinder(query, parsed, statements, this, rules);
            ViewScan scan = new ViewScan(views.size(), name, text, finder.rewritten(), rules.hasStar());
            views.add(scan);
            return new Target(text.name(), scan.schema(), scan.view());
        } catch (TarnException e) {
            // An error from further in has its place already.
            throw String.valueOf(e.getMessage()).startsWith("View ")
                    ? e
                    : query.source().locate(query.start(), e);
        } finally {
            enclosing.remove(enclosing.size() - 1);
        }
    }

    private void checkLimits(TableName view) {
        if (enclosing.contains(view)) {
            String cycle = enclosing.stream()
                    .dropWhile(outer -> !outer.equals(view))
                    .map(outer -> outer + " -> ")
                    .collect(Collectors.joining());
            throw TarnException.invalidArgument(
                    "A view cannot read itself: " + cycle + view + ". Define one of these anew.");
        }
        if (enclosing.size() == MAX_VIEW_DEPTH) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Views are nested more than " + MAX_VIEW_DEPTH + " deep. Store one as a table.");
        }
        if (views.size() + enclosing.size() >= MAX_VIEWS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query reads views more than " + MAX_VIEWS + " times. Store one as a table.");
        }
    }

    /** Binds the views in an engine that can open no file. One that got a file's name past {@link ViewRules} fails here. */
    void describeViews() throws SQLException {
        if (views.isEmpty()) {
            return;
        }
        try (Engine sealed = new Engine()) {
            sealed.execute("SET enable_external_access = false");
            for (TableScan scan : scans) {
                sealed.execute(scan.standInSql());
            }
            views.forEach(view -> view.describe(sealed));
        }
    }
}
