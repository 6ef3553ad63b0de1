package io.tarn.sql.engine;

import io.tarn.predicate.Predicate;
import io.tarn.sql.parse.Lexer;
import io.tarn.sql.parse.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learns from DuckDB's plan over the stand-in tables which columns and rows each scan needs. */
final class PlanReader {
    /** Those that move filters and columns to the scans, and draw nothing from the stand-ins being empty. */
    static final Set<String> OPTIMIZERS = Set.of("expression_rewriter", "filter_pushdown", "unused_columns");

    private static final String ADVISORY = "optional: ";

    /** The descriptions of each stand-in's scans, by its qualified name. */
    private final Map<String, List<Use>> uses = new HashMap<>();

    private record Use(List<String> projections, List<String> filters) {}

    PlanReader(Json plan) {
        plan.items().forEach(node -> visit(node, List.of()));
    }

    /** @param filtersAbove the condition of the node's parent, if that is a filter */
    private void visit(Json node, List<String> filtersAbove) {
        Json details = node.get("extra_info");
        if (node.text("name").equals("SEQ_SCAN")) {
            List<String> filters = new ArrayList<>(details.get("Filters").texts());
            filters.addAll(filtersAbove);
            uses.computeIfAbsent(details.text("Table"), table -> new ArrayList<>())
                    .add(new Use(details.get("Projections").texts(), filters));
        }
        List<String> filters =
                node.text("name").equals("FILTER") ? details.get("Expression").texts() : List.of();
        node.get("children").items().forEach(child -> visit(child, filters));
    }

    /** A scan that the plan does not show stays whole. It costs nothing unless DuckDB reads it after all. */
    void applyTo(TableScan scan, Pushdown pushdown) {
        List<Use> found = uses.getOrDefault("memory.main." + scan.schema(), List.of());
        if (found.size() > 1) {
            scan.markRescanned();
        }
        if (!found.isEmpty() && pushdown == Pushdown.ON) {
            scan.narrow(columns(scan, found), found.size() == 1 ? conditions(scan, found.get(0)) : List.of());
        }
    }

    /** Any mention counts, so no text need be understood. A column that only a filter uses is not among the projections. */
    private static int[] columns(TableScan scan, List<Use> found) {
        Set<String> words = new HashSet<>();
        for (Use use : found) {
            Stream.concat(use.projections().stream(), use.filters().stream())
                    .forEach(text -> words.addAll(Arrays.asList(text.split("[^a-z0-9]+", -1))));
        }
        return IntStream.range(0, scan.visibleType().size())
                .filter(column -> words.contains(scan.standInColumn(column)))
                .toArray();
    }

    private static List<Predicate> conditions(TableScan scan, Use use) {
        FilterReader reader = new FilterReader(scan);
        Set<Predicate> conditions = new LinkedHashSet<>();
        for (String filter : use.filters()) {
            List<Token> tokens =
                    Lexer.tokens(filter.startsWith(ADVISORY) ? filter.substring(ADVISORY.length()) : filter);
            if (tokens.stream().anyMatch(token -> token.kind() == Token.Kind.UNCLOSED)) {
                // DuckDB splits its description at line breaks, even within a string, so what follows may be data.
                break;
            }
            conditions.addAll(reader.conditions(tokens));
        }
        return List.copyOf(conditions);
    }
}
