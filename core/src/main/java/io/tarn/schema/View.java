package io.tarn.schema;

import io.tarn.error.ErrorCode;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.types.RowType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored query.
 *
 * @param query the text for engines that have none of their own
 * @param dialects texts by engine, such as {@code flink}, {@code spark} and {@code tarn}
 */
public record View(
        RowType columns,
        String query,
        Map<String, String> dialects,
        Map<String, String> options,
        @Nullable String comment) {
    /** The dialect that {@code tarn sql} runs. */
    public static final String TARN_DIALECT = "tarn";

    public View {
        dialects = Collections.unmodifiableMap(new LinkedHashMap<>(dialects));
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    public static View of(RowType columns, String query) {
        return new View(columns, query, Map.of(), Map.of(), null);
    }

    /** The text that an engine is to run. */
    public String query(String dialect) {
        return dialects.getOrDefault(dialect, query);
    }

    /** This view after changes, applied in order. */
    public View with(List<ViewChange> changes) {
        Map<String, String> newDialects = new LinkedHashMap<>(dialects);
        Map<String, String> newOptions = new LinkedHashMap<>(options);
        String newComment = comment;
        for (ViewChange change : changes) {
            if (change instanceof ViewChange.AddDialect add) {
                if (newDialects.putIfAbsent(add.dialect(), add.query()) != null) {
                    throw new TarnException(
                            ErrorCode.ALREADY_EXISTS,
                            "The view already has the dialect '" + add.dialect() + "'. Update it instead.");
                }
            } else if (change instanceof ViewChange.UpdateDialect update) {
                checkPresent(update.dialect(), newDialects.put(update.dialect(), update.query()));
            } else if (change instanceof ViewChange.DropDialect drop) {
                checkPresent(drop.dialect(), newDialects.remove(drop.dialect()));
            } else if (change instanceof ViewChange.SetOption set) {
                newOptions.put(set.key(), set.value());
            } else if (change instanceof ViewChange.ResetOption reset) {
                newOptions.remove(reset.key());
            } else if (change instanceof ViewChange.SetComment set) {
                newComment = set.comment();
            }
        }
        return new View(columns, query, newDialects, newOptions, newComment);
    }

    private void checkPresent(String dialect, @Nullable String earlierQuery) {
        if (earlierQuery == null) {
            throw TarnException.notFound(
                    "The view has no dialect '" + dialect + "'." + Suggestions.hint(dialect, dialects.keySet()));
        }
    }
}
