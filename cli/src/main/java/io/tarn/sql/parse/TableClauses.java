package io.tarn.sql.parse;

import io.tarn.error.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The time travel and hints of a query, which DuckDB does not know. Each becomes table options for the name before it.
 */
public final class TableClauses {
    private final Fragment text;
    private final List<Token> remaining = new ArrayList<>();
    /** By the offset of the table's name. */
    private final Map<Integer, Map<String, String>> options = new TreeMap<>();

    public TableClauses(Fragment text) {
        this.text = text;
        Cursor cursor = new Cursor(text);
        while (!cursor.atEnd()) {
            if (cursor.atHint()) {
                hint(cursor);
            } else if (atTravel(cursor)) {
                travel(cursor);
            } else {
                remaining.add(cursor.next());
            }
        }
    }

    /** The query without the clauses. */
    public Fragment query() {
        return new Fragment(text.source(), remaining);
    }

    /** The options of each name that has some, by the name's offset. */
    public Map<Integer, Map<String, String>> options() {
        return options;
    }

    public static TarnException misplaced(Source source, int offset) {
        return source.error(
                offset,
                "A hint or AS OF must come right after the name of a table that a query reads, before any alias.");
    }

    private void hint(Cursor cursor) {
        int start = cursor.peek().start();
        cursor.expect("/", "*", "+", "OPTIONS");
        cursor.list(() -> {
            String key = cursor.string("an option's name");
            cursor.expect("=");
            put(start, key, cursor.string("a value"));
            return key;
        });
        cursor.expect("*", "/");
    }

    /** Without a value, {@code version AS of} is a column and its alias. */
    private static boolean atTravel(Cursor cursor) {
        int word = cursor.at("FOR") ? 1 : 0;
        Token value = cursor.peek(word + 3);
        return cursor.peek(word).isAny("VERSION", "SYSTEM_VERSION", "TIMESTAMP", "SYSTEM_TIME")
                && cursor.peek(word + 1).is("AS")
                && cursor.peek(word + 2).is("OF")
                && (word == 1 || isLiteral(value) || value.isAny("TIMESTAMP", "DATE"));
    }

    private void travel(Cursor cursor) {
        int start = cursor.peek().start();
        cursor.accept("FOR");
        boolean byVersion = cursor.next().isAny("VERSION", "SYSTEM_VERSION");
        cursor.expect("AS", "OF");
        if (!byVersion && cursor.peek().isAny("TIMESTAMP", "DATE")) {
            cursor.next();
        }
        if (!isLiteral(cursor.peek())) {
            throw cursor.expected(byVersion ? "a snapshot id or a quoted tag" : "a quoted time or epoch seconds");
        }
        if (byVersion || cursor.peek().kind() == Token.Kind.STRING) {
            put(
                    start,
                    byVersion ? "scan.version" : "scan.timestamp",
                    cursor.next().value());
        } else if (cursor.peek().value().matches("\\d{1,11}")) {
            put(start, "scan.timestamp-millis", cursor.next().value() + "000");
        } else {
            throw cursor.expected("whole epoch seconds, of at most 11 digits");
        }
    }

    private static boolean isLiteral(Token token) {
        return token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.NUMBER;
    }

    private void put(int clauseStart, String key, String value) {
        int first = remaining.size() - 1;
        if (first < 0 || !remaining.get(first).isName()) {
            throw misplaced(text.source(), clauseStart);
        }
        while (first >= 2 && remaining.get(first - 1).is(".")) {
            first -= 2;
        }
        if (options.computeIfAbsent(remaining.get(first).start(), name -> new LinkedHashMap<>())
                        .put(key, value)
                != null) {
            throw text.source().error(clauseStart, "The option '" + key + "' is given twice. Give it once.");
        }
    }
}
