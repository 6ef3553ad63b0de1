package io.tarn.sql;

import io.tarn.catalog.Catalog;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.SystemDatabase;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.schema.TableName;
import io.tarn.sql.parse.Name;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Resolves names in a catalog: exactly, or else ignoring letter case where that leaves one match. */
final class Names {
    private final Catalog catalog;
    private String currentDatabase = TableName.DEFAULT_DATABASE;

    Names(Catalog catalog) {
        this.catalog = catalog;
    }

    String currentDatabase() {
        return currentDatabase;
    }

    void use(String database) {
        currentDatabase = database;
    }

    /** The default database is always there, although the catalog makes it only for its first table. */
    List<String> databases() {
        Set<String> databases = new TreeSet<>(catalog.listDatabases());
        databases.add(TableName.DEFAULT_DATABASE);
        return List.copyOf(databases);
    }

    List<String> tables(String database) {
        if (database.equals(SystemDatabase.NAME)) {
            return SystemDatabase.TABLES;
        }
        return catalog.databaseExists(database) ? catalog.listTables(database) : List.of();
    }

    List<String> views(String database) {
        return catalog.databaseExists(database) ? catalog.views().list(database) : List.of();
    }

    Optional<String> findDatabase(String written) {
        return match(written, databases()).or(() -> match(written, List.of(SystemDatabase.NAME)));
    }

    /** Tables and views share their names, so a table that matches better is no view. */
    Optional<TableName> findView(Name name) {
        return findDatabase(writtenDatabase(name)).flatMap(database -> {
            List<String> views = views(database);
            if (views.stream().noneMatch(name.last()::equalsIgnoreCase)) {
                return Optional.empty();
            }
            return match(
                            name.last(),
                            Stream.concat(views.stream(), tables(database).stream())
                                    .toList())
                    .filter(views::contains)
                    .map(view -> new TableName(database, view));
        });
    }

    TableName view(Name name) {
        return findView(name).orElseThrow(() -> {
            TableName wanted = newTable(name);
            String hint = findTable(name).isPresent()
                    ? " That is a table."
                    : Suggestions.hint(name.last(), views(wanted.database()));
            return name.locate(TarnException.notFound("There is no view '" + wanted + "'." + hint));
        });
    }

    String database(Name name) {
        return database(name, name.last());
    }

    Optional<TableName> findTable(Name name) {
        TableName whole = new TableName(writtenDatabase(name), name.last());
        TableName written = whole.withoutSystemTable();
        String suffix = whole.systemTable().map(kind -> "$" + kind).orElse("");
        String plain = written.onBranch(TableName.MAIN_BRANCH).table();
        return findDatabase(written.database())
                .flatMap(database -> match(plain, tables(database))
                        .map(table -> new TableName(database, table).onBranch(written.branch()))
                        .map(found -> new TableName(database, found.table() + suffix)));
    }

    TableName table(Name name) {
        return findTable(name).orElseThrow(() -> name.locate(missingTable(name)));
    }

    /** The name for a table that is to be created. */
    TableName newTable(Name name) {
        return new TableName(database(name, writtenDatabase(name)), name.last());
    }

    static int column(RowType columns, Name name) {
        try {
            return ColumnMatch.indexesOf(columns, name.parts())[0];
        } catch (TarnException e) {
            throw name.locate(e);
        }
    }

    private TarnException missingTable(Name name) {
        TableName wanted = newTable(name);

        if (findView(name).isPresent()) {
            return TarnException.notFound("There is no table '" + wanted + "': that is a view. Name a table.");
        }
        List<String> tables = Stream.concat(tables(wanted.database()).stream(), views(wanted.database()).stream())
                .toList();
        String hint = Suggestions.hint(name.last(), tables);
        if (Suggestions.nearest(name.last(), tables).isEmpty()) {
            for (String other : databases()) {
                if (tables(other).contains(name.last())) {
                    hint = " Did you mean '" + new TableName(other, name.last()) + "'?";
                }
            }
        }
        return TarnException.notFound("There is no table '" + wanted + "'." + hint);
    }

    private String database(Name place, String written) {
        return findDatabase(written)
                .orElseThrow(() -> place.locate(TarnException.notFound(
                        "There is no database '" + written + "'." + Suggestions.hint(written, databases()))));
    }

    private String writtenDatabase(Name table) {
        if (table.parts().size() > 2) {
            throw table.locate(TarnException.invalidArgument(
                    "The name '" + table + "' has too many parts. Write a table as database.table."));
        }
        return table.parts().size() == 2 ? table.parts().get(0) : currentDatabase;
    }

    private static Optional<String> match(String written, List<String> names) {
        if (names.contains(written)) {
            return Optional.of(written);
        }
        List<String> alike = names.stream().filter(written::equalsIgnoreCase).toList();
        if (alike.size() > 1) {
            throw TarnException.invalidArgument("The name '" + written + "' could mean " + String.join(" or ", alike)
                    + ". Write it in the right letter case.");
        }
        return alike.stream().findFirst();
    }
}
