package io.tarn.sql.parse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the statements about views, and about the properties of databases. */
record CatalogParser(Cursor cursor) {
    /** The statement at the cursor, if it is one of these. */
    Optional<Statement> statement() {
        return viewStatement().<Statement>map(Statement.OnView::new).or(this::databaseStatement);
    }

    private Optional<ViewStatement> viewStatement() {
        if (cursor.at("CREATE", "VIEW") || cursor.at("CREATE", "OR", "REPLACE", "VIEW")) {
            return Optional.of(createView());
        }
        if (cursor.accept("ALTER", "VIEW")) {
            return Optional.of(alterView());
        }
        if (cursor.accept("DROP", "VIEW")) {
            boolean ifExists = cursor.accept("IF", "EXISTS");
            return Optional.of(new ViewStatement.Drop(viewName(), ifExists));
        }
        if (cursor.accept("SHOW", "VIEWS")) {
            return Optional.of(
                    new ViewStatement.Show(cursor.accept("FROM") || cursor.accept("IN") ? databaseName() : null));
        }
        if (cursor.accept("SHOW", "CREATE", "VIEW")) {
            return Optional.of(new ViewStatement.ShowCreate(viewName()));
        }
        return Optional.empty();
    }

    private Optional<Statement> databaseStatement() {
        if (acceptDatabase("ALTER")) {
            return Optional.of(alterDatabase());
        }
        // Without a name after it, the word is a table's name.
        if (cursor.peek(2).isName() && (acceptDatabase("DESCRIBE") || acceptDatabase("DESC"))) {
            return Optional.of(new Statement.DescribeDatabase(databaseName()));
        }
        return Optional.empty();
    }

    /** The COMMENT and WITH of a new database. */
    Map<String, String> databaseProperties() {
        Map<String, String> properties = new LinkedHashMap<>();
        String comment = comment();
        if (comment != null) {
            properties.put("comment", comment);
        }
        return cursor.accept("WITH") ? addProperties(properties) : properties;
    }

    private ViewStatement createView() {
        cursor.expect("CREATE");
        boolean orReplace = cursor.accept("OR", "REPLACE");
        cursor.expect("VIEW");
        if (orReplace && cursor.at("IF", "NOT")) {
            throw cursor.unsupported("OR REPLACE with IF NOT EXISTS");
        }
        boolean ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
        Name name = viewName();
        List<ViewStatement.Column> columns = cursor.at("(")
                ? cursor.list(() -> new ViewStatement.Column(cursor.identifier("a column name"), comment()))
                : List.of();
        String comment = comment();
        Map<String, String> options = cursor.accept("WITH") ? addProperties(new LinkedHashMap<>()) : Map.of();
        cursor.expect("AS");
        return new ViewStatement.Create(
                name, orReplace, ifNotExists, columns, comment, options, StatementParser.query(cursor));
    }

    private ViewStatement alterView() {
        Name name = viewName();
        if (cursor.accept("RENAME", "TO")) {
            return new ViewStatement.Rename(name, viewName());
        }
        if (!cursor.accept("AS")) {
            throw cursor.expected("RENAME TO or AS");
        }
        return new ViewStatement.Redefine(name, StatementParser.query(cursor));
    }

    private Statement alterDatabase() {
        Name name = databaseName();
        if (cursor.accept("RESET")) {
            return new Statement.AlterDatabase(
                    name, Map.of(), Set.copyOf(cursor.list(() -> cursor.string("a property's key"))));
        }
        if (!cursor.accept("SET")) {
            throw cursor.expected("SET or RESET");
        }
        return new Statement.AlterDatabase(name, addProperties(new LinkedHashMap<>()), Set.of());
    }

    private Map<String, String> addProperties(Map<String, String> properties) {
        cursor.list(() -> cursor.option(properties));
        return properties;
    }

    private @Nullable String comment() {
        return cursor.accept("COMMENT") ? cursor.string("a comment") : null;
    }

    private boolean acceptDatabase(String verb) {
        return cursor.accept(verb, "DATABASE") || cursor.accept(verb, "SCHEMA");
    }

    private Name viewName() {
        return cursor.dottedName("a view name");
    }

    private Name databaseName() {
        return cursor.simpleName("a database name");
    }
}
