package io.tarn.sql.engine;

import io.tarn.error.TarnException;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds a query's tables and what it needs of each, without reading them. */
final class Planner {
    /** A query over views, and the scans that must stand behind those. */
    record Plan(EngineSql sql, List<TableScan> scans, List<ViewScan> views) {
        /** To be called whenever what stands behind the scans has changed. */
        void createViews(Engine engine) throws SQLException {
            for (ViewScan view : views) {
                view.create(engine);
            }
        }
    }

    private final Engine engine;
    private final Pushdown pushdown;

    Planner(Engine engine, Pushdown pushdown) {
        this.engine = engine;
        this.pushdown = pushdown;
    }

    Plan plan(Fragment query, References references) throws SQLException {
        Map<Integer, String> placeholders = Pivots.placeholders(query);
        EngineSql parsed = new EngineSql(query, placeholders);
        TableFinder finder = new TableFinder(query, parsed, syntaxTree(engine, query, parsed), references, null);
        references.describeViews();
        Plan plan = new Plan(finder.rewritten(), references.scans(), references.views());
        // A PIVOT reads its source once for the columns, under no filter from outside, and again for the rows.
        boolean findsColumns = !placeholders.isEmpty();
        if (references.isRecursive() || findsColumns) {
            plan.scans().forEach(TableScan::markRescanned);
        }
        boolean retyped;
        do {
            if (!findsColumns && !plan.scans().isEmpty()) {
                narrow(plan);
            }
            retyped = false;
            for (TableScan scan : plan.scans()) {
                retyped |= scan.showDistantTimestampsAsText();
            }
        } while (retyped);
        return plan;
    }

    static Json syntaxTree(Engine engine, Fragment query, EngineSql sql) throws SQLException {
        Json tree = Json.parse(engine.text("SELECT json_serialize_sql(" + Quotes.text(sql.text())
                + ", skip_null := true, skip_empty := true, skip_default := true)"));
        if (!tree.text("error").equals("true")) {
            return tree.get("statements");
        }
        for (int i = 1; i < query.size(); i++) {
            Token token = query.token(i);
            boolean changesRows = token.isAny("INSERT", "UPDATE", "DELETE", "MERGE")
                    && query.token(i - 1).isAny("(", ")");

            if (changesRows) {
                String feature = token.upperCase() + " within a query";
                throw query.source().locate(token.start(), TarnException.unsupported(feature + " is not supported."));
            }
        }
        throw EngineErrors.syntax(tree, sql);
    }

    private void narrow(Plan plan) throws SQLException {
        engine.execute(plan.scans().stream().map(TableScan::standInSql).collect(Collectors.joining()));
        plan.createViews(engine);
        List<String> optimizers =
                new ArrayList<>(List.of(engine.text("SELECT string_agg(name, ',') FROM duckdb_optimizers()")
                        .split(",", -1)));
        optimizers.removeAll(PlanReader.OPTIMIZERS);
        engine.disableOptimizers(optimizers);
        EngineSql explain = plan.sql().enclosed("EXPLAIN (FORMAT JSON) ", "");
        PlanReader reader;
        try {
            reader = new PlanReader(Json.parse(engine.text(explain.text())));
        } catch (SQLException e) {
            throw EngineErrors.translate(e, explain);
        }
        plan.scans().forEach(scan -> reader.applyTo(scan, pushdown));
    }
}
