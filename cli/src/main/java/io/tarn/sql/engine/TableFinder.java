package io.tarn.sql.engine;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the tables in DuckDB's syntax tree of a query, or of a view, and gives each reference a scan of its own. */
final class TableFinder {
    private static final Pattern UPPER_CASE = Pattern.compile("[A-Z]+");

    private final Fragment query;
    private final EngineSql sql;
    private final References references;
    private final @Nullable ViewRules rules;
    private final Map<Integer, String> replacements = new HashMap<>();

    /** What a name can mean at some point: common table expressions, and tables that have no alias. */
    private record Scope(List<String> expressions, List<References.Target> tables) {
        Scope nested() {
            return new Scope(new ArrayList<>(expressions), new ArrayList<>(tables));
        }

        boolean hasExpression(String name) {
            return expressions.stream().map(Scope::folded).anyMatch(folded(name)::equals);
        }

        /** DuckDB ignores the case of ASCII letters only. */
        private static String folded(String name) {
            return UPPER_CASE
                    .matcher(name)
                    .replaceAll(letters -> letters.group().toLowerCase(Locale.ROOT));
        }
    }

    /** @param rules those of the view whose text the query is, if it is one */
    TableFinder(Fragment query, EngineSql sql, Json tree, References references, @Nullable ViewRules rules) {
        this.query = query;
        this.sql = sql;
        this.references = references;
        this.rules = rules;
        visit(tree, new Scope(List.of(), List.of()));
    }

    /** The query with each table's name replaced by that of its scan's view. */
    EngineSql rewritten() {
        return new EngineSql(query, replacements);
    }

    private void visit(Json node, Scope scope) {
        String type = node.text("type");
        if (rules != null) {
            rules.check(node);
        }
        if (type.endsWith("_QUERY_NODE")) {
            throw TarnException.unsupported(type.replace("_QUERY_NODE", "") + " within a query is not supported.");
        }
        if (node.members().containsKey("cte_map")) {
            visitQuery(node, scope.nested());
        } else if (type.equals("BASE_TABLE")) {
            visitTable(node, scope);
        } else if (type.equals("COLUMN_REF")) {
            visitColumn(node, scope);
        } else if (type.equals("SHOW_REF") && node.get("query").members().isEmpty()) {
            throw TarnException.unsupported("SHOW within a query is not supported.");
        } else {
            for (Json child : node.items().isEmpty() ? node.members().values() : node.items()) {
                visit(child, scope);
            }
        }
    }

    private void visitQuery(Json node, Scope scope) {
        for (Json expression : node.get("cte_map").get("map").items()) {
            visit(expression.get("value"), scope);
            scope.expressions().add(expression.text("key"));
        }
        // What these two parts bring into scope is visible in the others.
        visit(node.get("from_table"), scope);
        visit(node.get("left"), scope);
        if (node.text("type").equals("RECURSIVE_CTE_NODE")) {
            references.markRecursive();
            scope.expressions().add(node.text("cte_name"));
        }
        node.members().forEach((name, member) -> {
            if (!name.equals("cte_map") && !name.equals("from_table") && !name.equals("left")) {
                visit(member, scope);
            }
        });
    }

    private void visitTable(Json node, Scope scope) {
        List<String> path = node.get("qualified_name").get("path").texts();
        boolean local = path.size() == 1 || (path.size() == 2 && path.get(0).equalsIgnoreCase("recurring"));
        if (local && scope.hasExpression(path.get(path.size() - 1))) {
            return;
        }
        int first = firstToken(node, path);
        if (!query.token(first).isName()) {
            if (rules != null) {
                throw ViewRules.refusal("read a file");
            }
            // A string names a file, which DuckDB reads itself.
            return;
        }
        Name name = new Name(
                rules == null ? path : rules.qualify(path),
                query.source(),
                query.token(first).start());
        if (!node.get("at_clause").members().isEmpty()) {
            throw name.locate(
                    TarnException.unsupported("AT is not supported. Write VERSION AS OF or TIMESTAMP AS OF."));
        }
        References.Target scan = references.add(name, query);
        replacements.put(first, scan.view());
        for (int i = 1; i < 2 * path.size() - 1; i++) {
            replacements.put(first + i, "");
        }
        if (node.text("alias").isEmpty()) {
            scope.tables().add(0, scan);
        }
    }

    /** A column written as database.table.column must follow its table to the new schema. */
    private void visitColumn(Json node, Scope scope) {
        List<String> path = node.get("column_names").texts();
        if (path.size() < 3) {
            return;
        }
        // In a view, a catalog's name may come first.
        for (int skipped = 0; skipped <= (rules != null && path.size() > 3 ? 1 : 0); skipped++) {
            for (References.Target scan : scope.tables()) {
                TableName table = scan.name();
                if (table.database().equalsIgnoreCase(path.get(skipped))
                        && table.table().equalsIgnoreCase(path.get(skipped + 1))) {
                    int first = firstToken(node, path);
                    replacements.put(first, scan.schema());
                    for (int i = 1; i <= 2 * skipped; i++) {
                        replacements.put(first + i, "");
                    }
                    return;
                }
            }
        }
    }

    /** The node may start before its name, with an alias and a colon. */
    private int firstToken(Json node, List<String> path) {
        String location = node.text("query_location");
        int first = location.isEmpty() ? query.size() : sql.tokenAt(Long.parseLong(location));
        if (query.token(first + 1).is(":")) {
            first += 2;
        }
        boolean found = true;
        for (int i = 0; i < path.size(); i++) {
            found &= query.token(first + 2 * i).value().equals(path.get(i));
        }
        if (!found && query.token(first).kind() != Token.Kind.ENGINE_STRING) {
            throw TarnException.unsupported(
                    "Cannot read " + String.join(".", path) + " in this form of query. Name it after FROM.");
        }
        return first;
    }
}
