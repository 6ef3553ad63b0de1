package io.tarn.sql.engine;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the text of one view may do. It is somebody else's, so it may read the catalog's tables and nothing more. */
final class ViewRules {
    private static final Set<String> TABLE_FUNCTIONS =
            Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

    /** Those that plan other SQL, reveal the engine's settings, or act on it. */
    private static final Set<String> FORBIDDEN_FUNCTIONS = Set.of(
            "json_serialize_plan",
            "getenv",
            "getvariable",
            "current_setting",
            "current_query",
            "pg_get_viewdef",
            "pg_get_constraintdef",
            "nextval",
            "setval",
            "setseed",
            "write_log",
            "sleep_ms",
            "pg_sleep");

    private final TableName view;
    private final Set<String> catalogs = new HashSet<>();
    private boolean hasStar;

    ViewRules(TableName view) {
        this.view = view;
    }

    /** Checks a node of the syntax tree. */
    void check(Json node) {
        String type = node.text("type");
        hasStar |= type.equals("STAR");
        String function = functionOf(type.equals("TABLE_FUNCTION") ? node.get("function") : node);
        if (type.equals("TABLE_FUNCTION")
                ? !TABLE_FUNCTIONS.contains(function)
                : FORBIDDEN_FUNCTIONS.contains(function)) {
            throw refusal("call " + function);
        }
    }

    /** Whether the columns may change with those of a table. */
    boolean hasStar() {
        return hasStar;
    }

    /** The database and table that a name means. Flink and Spark put their own name for this catalog in front. */
    List<String> qualify(List<String> path) {
        if (path.size() != 3) {
            return path.size() == 1 ? List.of(view.database(), path.get(0)) : path;
        }
        if (catalogs.add(path.get(0)) && catalogs.size() > 1) {
            throw refusal("name two catalogs");
        }
        return path.subList(1, 3);
    }

    static TarnException refusal(String action) {
        return TarnException.invalidArgument(
                "A view cannot " + action + ". It may only read this catalog's tables and views.");
    }

    private static String functionOf(Json node) {
        return node.text("function_name").toLowerCase(Locale.ROOT);
    }
}
