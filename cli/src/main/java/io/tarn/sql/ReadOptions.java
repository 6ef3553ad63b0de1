package io.tarn.sql;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.internal.scan.SplitPlanner;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.schema.OptionCheck;
import io.tarn.internal.stream.IncrementalRead;
import io.tarn.sql.parse.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The table options that SET has given to a session's queries. */
final class ReadOptions {
    private static final List<Option<?>> OPTIONS = Stream.of(
                    TimeTravel.OPTIONS, IncrementalRead.OPTIONS, SplitPlanner.OPTIONS)
            .flatMap(List::stream)
            .toList();
    private static final List<String> KEYS = OPTIONS.stream().map(Option::key).toList();

    private final Map<String, String> set = new LinkedHashMap<>();

    void apply(Statement.SetOption statement) {
        String key = statement.key();
        String value = statement.value();
        if (key == null) {
            set.clear();
        } else if (value == null) {
            checkKey(key);
            set.remove(key);
        } else if (key.equals(TimeTravel.BRANCH.key())) {
            // It would move the session's reads, and leave its writes on the main branch.
            throw TarnException.invalidArgument(
                    "SET cannot choose a branch. Name the table as t$branch_" + value + ".");
        } else {
            check(Map.of(key, value));
            set.put(key, value);
        }
    }

    /** The options for one table of a query. Its own, if it has any, take the place of the session's. */
    Map<String, String> forTable(Map<String, String> own) {
        check(own);
        return Map.copyOf(own.isEmpty() ? set : own);
    }

    private static void check(Map<String, String> options) {
        OptionCheck.check(options, OPTIONS);
        options.keySet().forEach(ReadOptions::checkKey);
    }

    private static void checkKey(String key) {
        if (!KEYS.contains(key)) {
            throw TarnException.invalidArgument("The option '" + key + "' would have no effect on a query."
                    + Suggestions.nearest(key, KEYS)
                            .map(meant -> " Did you mean '" + meant + "'?")
                            .orElse(" Leave it out."));
        }
    }
}
