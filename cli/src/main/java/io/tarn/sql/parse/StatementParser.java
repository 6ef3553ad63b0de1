package io.tarn.sql.parse;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import java.util.List;
import java.util.Set;

/** Parses one statement. */
public final class StatementParser {
    private static final List<String> SUPPORTED =
            List.of("SELECT", "INSERT", "CREATE", "ALTER", "DROP", "USE", "SHOW", "DESCRIBE", "EXPLAIN", "CALL");
    private static final Set<String> UNSUPPORTED =
            Set.of(("ABORT ANALYZE ATTACH BEGIN CHECKPOINT COMMENT COMMIT COPY DEALLOCATE DETACH END EXECUTE"
                            + " EXPORT GRANT IMPORT INSTALL LOAD MSCK PRAGMA PREPARE REPLACE REVOKE ROLLBACK"
                            + " START UPSERT VACUUM")
                    .split(" "));

    private final Cursor cursor;

    private StatementParser(Fragment text) {
        this.cursor = new Cursor(text);
    }

    public static Statement parse(Fragment text) {
        StatementParser parser = new StatementParser(text);
        Statement statement = new CatalogParser(parser.cursor).statement().orElseGet(parser::statement);
        parser.cursor.expectEnd();
        return statement;
    }

    static Fragment query(Cursor cursor) {
        if (!cursor.peek().startsQuery()) {
            throw cursor.expected("a query");
        }
        return cursor.rest("a query");
    }

    private Statement statement() {
        boolean describes = cursor.peek().isAny("DESCRIBE", "DESC");
        if (cursor.peek().startsQuery()
                || (describes && cursor.peek(1).startsQuery() && !cursor.peek(1).is("TABLE"))) {
            return new Statement.Query(cursor.rest("a query"));
        }
        Token first = cursor.peek();
        if (first.kind() != Token.Kind.WORD) {
            throw cursor.expected("a statement");
        }
        if (UNSUPPORTED.contains(first.upperCase())) {
            throw cursor.unsupported(first.upperCase());
        }
        return switch (cursor.next().upperCase()) {
            case "CREATE" -> create();
            case "DROP" -> drop();
            case "ALTER" -> alter();
            case "INSERT" -> new InsertParser(cursor).insert();
            case "CALL" -> new CallParser(cursor).call();
            case "UPDATE" -> new Statement.Change(new EditParser(cursor).update());
            case "DELETE" -> new Statement.Change(new EditParser(cursor).delete());
            case "MERGE" -> new Statement.Change(new EditParser(cursor).merge());
            case "TRUNCATE" -> new Statement.Change(new EditParser(cursor).truncate());
            case "USE" -> use();
            case "SET" -> {
                String key = cursor.string("an option's name");
                cursor.expect("=");
                yield new Statement.SetOption(key, cursor.string("a value"));
            }
            case "RESET" -> new Statement.SetOption(cursor.atEnd() ? null : cursor.string("an option's name"), null);
            case "SHOW" -> show();
            case "DESCRIBE", "DESC" -> {
                cursor.accept("TABLE");
                yield new Statement.Describe(tableName());
            }
            case "EXPLAIN" -> explain();
            default ->
                throw cursor.source()
                        .error(
                                first.start(),
                                "There is no statement '" + first.value() + "'."
                                        + Suggestions.hint(first.value(), SUPPORTED));
        };
    }

    private Statement create() {
        if (cursor.accept("TABLE")) {
            return new TableParser(cursor).createTable();
        }
        expectDatabase("CREATE");
        boolean ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
        Name name = databaseName();
        return new Statement.CreateDatabase(name, ifNotExists, new CatalogParser(cursor).databaseProperties());
    }

    private Statement alter() {
        if (!cursor.accept("TABLE")) {
            throw refuseObject("ALTER", "TABLE, VIEW or DATABASE");
        }
        return new AlterParser(cursor).alterTable();
    }

    private Statement drop() {
        if (cursor.accept("TABLE")) {
            boolean ifExists = cursor.accept("IF", "EXISTS");
            return new Statement.DropTable(tableName(), ifExists);
        }
        expectDatabase("DROP");
        boolean ifExists = cursor.accept("IF", "EXISTS");
        Name name = databaseName();
        return new Statement.DropDatabase(name, ifExists, !cursor.accept("RESTRICT") && cursor.accept("CASCADE"));
    }

    private void expectDatabase(String verb) {
        if (!cursor.accept("DATABASE") && !cursor.accept("SCHEMA")) {
            throw refuseObject(verb, "TABLE, VIEW or DATABASE");
        }
    }

    private Statement use() {
        if (cursor.at("CATALOG") && cursor.peek(1).isName()) {
            throw cursor.unsupported("USE CATALOG");
        }
        return new Statement.Use(databaseName());
    }

    private Statement show() {
        if (cursor.accept("DATABASES") || cursor.accept("SCHEMAS")) {
            return new Statement.ShowDatabases();
        }
        if (cursor.accept("PROCEDURES")) {
            return new Statement.ShowProcedures();
        }
        if (cursor.accept("TABLES")) {
            return new Statement.ShowTables(cursor.accept("FROM") || cursor.accept("IN") ? databaseName() : null);
        }
        if (cursor.accept("PARTITIONS")) {
            return new Statement.ShowPartitions(tableName(), InsertParser.optionalPartition(cursor));
        }
        if (cursor.accept("CREATE", "TABLE")) {
            return new Statement.ShowCreateTable(tableName());
        }
        throw refuseObject("SHOW", "DATABASES, TABLES, VIEWS, PARTITIONS, PROCEDURES, CREATE TABLE or CREATE VIEW");
    }

    private Statement explain() {
        if (cursor.peek().isAny("ANALYZE", "INSERT", "CREATE", "UPDATE", "DELETE", "MERGE")) {
            throw cursor.unsupported("EXPLAIN " + cursor.peek().upperCase());
        }
        return new Statement.Explain(query(cursor));
    }

    private TarnException refuseObject(String verb, String choices) {
        if (cursor.peek().kind() != Token.Kind.WORD) {
            return cursor.expected(choices);
        }
        String object = cursor.peek().upperCase();
        if (cursor.peek().isAny("OR", "TEMP", "TEMPORARY", "MATERIALIZED", "CREATE")) {
            object += " " + cursor.peek(1).upperCase();
        }
        String message = verb + " " + object + " is not supported. " + verb + " takes " + choices + ".";
        return cursor.source().locate(cursor.peek().start(), TarnException.unsupported(message));
    }

    private Name databaseName() {
        return cursor.simpleName("a database name");
    }

    private Name tableName() {
        return cursor.dottedName("a table name");
    }
}
