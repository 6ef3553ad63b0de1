package io.tarn.sql.engine;

import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Token;
import java.util.HashMap;
import java.util.Map;

/** DuckDB gives no syntax tree for a PIVOT that finds its own columns. With a list of values added, it does. */
final class Pivots {
    private Pivots() {}

    /** The replacements of tokens that give each such PIVOT column a list; none if the query has no such column. */
    static Map<Integer, String> placeholders(Fragment query) {
        Map<Integer, String> replacements = new HashMap<>();
        for (int i = 0; i < query.size(); i++) {
            if (query.token(i).isAny("PIVOT", "PIVOT_WIDER")) {
                addPlaceholders(query, i + 1, replacements);
            }
        }
        return replacements;
    }

    private static void addPlaceholders(Fragment query, int from, Map<Integer, String> replacements) {
        boolean inColumns = false;
        boolean listed = false;
        int depth = 0;
        for (int i = from; ; i++) {
            Token token = query.token(i);
            if (depth == 0) {
                boolean ends = i == query.size() || token.isAny(")", "USING", "GROUP", "ORDER", "LIMIT", "WHERE");
                if (inColumns && !listed && (ends || token.is(","))) {
                    replacements.put(i - 1, EngineSql.spelling(query, i - 1) + " IN (NULL)");
                }
                if (ends || (!inColumns && token.isAny("JOIN", ","))) {
                    return;
                }
                inColumns |= token.is("ON");
                listed = token.is("IN") || (listed && !token.is(","));
            }
            depth += token.nesting();
        }
    }
}
