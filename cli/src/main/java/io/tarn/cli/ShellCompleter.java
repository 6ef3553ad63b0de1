package io.tarn.cli;

import io.tarn.catalog.Catalog;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.sql.parse.Lexer;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers keywords, databases, tables, views, and the columns of those that the statement names. */
final class ShellCompleter implements Completer {
    private static final List<String> KEYWORDS = List.of(
            ("ALTER AND ARRAY AS BETWEEN BIGINT BOOLEAN BY BYTES CASCADE CASE CAST COMMENT CREATE DATABASE DATABASES DATE"
                            + " DECIMAL DESC DESCRIBE DISTINCT DOUBLE DROP ELSE END ENFORCED EXISTS EXPLAIN FLOAT FROM"
                            + " GROUP HAVING IF IN INSERT INT INTO IS JOIN KEY LEFT LIKE LIMIT MAP NOT NULL ON OR ORDER"
                            + " OVERWRITE PARTITION PARTITIONED PRIMARY ROW SELECT SHOW STRING TABLE TABLES THEN TIMESTAMP"
                            + " UNION USE USING VALUES VIEW VIEWS WHEN WHERE WITH")
                    .split(" "));

    private final Catalog catalog;
    private final Supplier<String> currentDatabase;

    ShellCompleter(Catalog catalog, Supplier<String> currentDatabase) {
        this.catalog = catalog;
        this.currentDatabase = currentDatabase;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        try {
            for (String word : words(line.line(), line.word().substring(0, line.wordCursor()))) {
                candidates.add(new Candidate(word, word, null, null, null, null, !word.endsWith(".")));
            }
        } catch (TarnException unreadable) {
            // The statement reports this properly when it runs.
        }
    }

    /** What could stand where {@code typed} does, in a statement. The editor picks those that match. */
    Set<String> words(String statement, String typed) {
        List<Token> tokens = Lexer.tokens(statement);
        List<String> databases = catalog.listDatabases();
        String qualifier = typed.substring(0, typed.lastIndexOf('.') + 1);
        Set<String> words = new TreeSet<>();
        for (String database : databases) {
            if (qualifier.equalsIgnoreCase(spell(database) + ".")) {
                tables(database, databases).forEach(table -> words.add(qualifier + spell(table)));
                return words;
            }
        }
        for (TableName table : namedTables(tokens, databases)) {
            catalog.views()
                    .find(table)
                    .map(View::columns)
                    .orElseGet(() -> catalog.table(table).schema().columns())
                    .names()
                    .forEach(column -> words.add(qualifier + spell(column)));
        }
        if (qualifier.isEmpty()) {
            boolean namesDatabase =
                    tokens.stream().anyMatch(token -> token.isAny("USE", "DATABASE", "TABLES", "VIEWS"));
            databases.forEach(database -> words.add(spell(database) + (namesDatabase ? "" : ".")));
            tables(currentDatabase.get(), databases).forEach(table -> words.add(spell(table)));
            boolean lowerCase = !typed.equals(typed.toUpperCase(Locale.ROOT));
            KEYWORDS.forEach(keyword -> words.add(lowerCase ? keyword.toLowerCase(Locale.ROOT) : keyword));
        }
        return words;
    }

    private Set<TableName> namedTables(List<Token> tokens, List<String> databases) {
        Set<TableName> named = new HashSet<>();
        Map<String, List<String>> tables = new HashMap<>();
        for (int i = 0; i < tokens.size(); i++) {
            String database =
                    i >= 2 && tokens.get(i - 1).is(".") ? tokens.get(i - 2).value() : currentDatabase.get();
            for (String table : tables.computeIfAbsent(database, name -> tables(name, databases))) {
                if (tokens.get(i).isName()
                        && table.equalsIgnoreCase(tokens.get(i).value())) {
                    named.add(new TableName(database, table));
                }
            }
        }
        return named;
    }

    private List<String> tables(String database, List<String> databases) {
        return databases.contains(database)
                ? Stream.concat(catalog.listTables(database).stream(), catalog.views().list(database).stream())
                        .toList()
                : List.of();
    }

    private static String spell(String name) {
        boolean plain = name.matches("[\\p{L}_][\\p{L}\\d_]*") && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT));
        return plain ? name : Quotes.name(name);
    }
}
