package io.tarn.sql;

import io.tarn.catalog.Views;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.sql.engine.Query;
import io.tarn.sql.engine.ViewScan;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Quotes;
import io.tarn.sql.parse.ViewStatement;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the statements about views. */
final class ViewStatements {
    private final Execution execution;
    private final Names names;
    private final Views views;
    private final SqlOutput output;

    ViewStatements(Execution execution, SqlOutput output) {
        this.execution = execution;
        this.names = execution.names();
        this.views = execution.catalog().views();
        this.output = output;
    }

    void run(ViewStatement statement) {
        if (statement instanceof ViewStatement.Create create) {
            output.message(create(create));
        } else if (statement instanceof ViewStatement.Redefine redefine) {
            output.message(redefine(redefine));
        } else if (statement instanceof ViewStatement.Rename rename) {
            output.message(rename(rename));
        } else if (statement instanceof ViewStatement.Drop drop) {
            output.message(drop(drop));
        } else if (statement instanceof ViewStatement.ShowCreate show) {
            TableName name = names.view(show.name());
            output.document("definition", definition(name, views.view(name)));
        } else if (statement instanceof ViewStatement.Show show) {
            Name database = show.database();
            new Reports(execution, output)
                    .list("view", names.views(database == null ? names.currentDatabase() : names.database(database)));
        }
    }

    private String create(ViewStatement.Create create) {
        Optional<TableName> existing = names.findView(create.name());
        if (existing.isPresent() && !create.orReplace()) {
            return Definitions.alreadyExists("View " + existing.get(), create.name(), create.ifNotExists());
        }
        Optional<TableName> table = existing.isPresent() ? Optional.empty() : names.findTable(create.name());
        if (table.isPresent()) {
            throw create.name().locate(CatalogErrors.taken("table", table.get()));
        }
        TableName name = existing.orElseGet(() -> names.newTable(create.name()));
        View view = define(name, create.name(), create.columns(), create.query(), create.options(), create.comment());
        if (create.orReplace()) {
            views.createOrReplace(name, view);
            return (existing.isPresent() ? "Replaced" : "Created") + " view " + name + ".";
        }
        return Definitions.unlessTaken(create.ifNotExists(), "View " + name, () -> {
            views.create(name, view);
            return "Created view " + name + ".";
        });
    }

    /** Other engines' dialects go, since they spell the old query. */
    private String redefine(ViewStatement.Redefine redefine) {
        TableName name = names.view(redefine.name());
        View old = views.view(name);
        views.createOrReplace(
                name, define(name, redefine.name(), List.of(), redefine.query(), old.options(), old.comment()));
        return "Altered view " + name + ".";
    }

    private String rename(ViewStatement.Rename rename) {
        TableName name = names.view(rename.name());
        TableName newName = rename.newName().parts().size() == 1
                ? new TableName(name.database(), rename.newName().last())
                : names.newTable(rename.newName());
        if (!newName.database().equals(name.database())) {
            throw rename.newName()
                    .locate(
                            TarnException.unsupported(
                                    "A view cannot move to another database, where the names in it would mean other tables. Create it there."));
        }
        views.rename(name, newName);
        return "Renamed view " + name + " to " + newName + ".";
    }

    private String drop(ViewStatement.Drop drop) {
        if (drop.ifExists() && names.findView(drop.name()).isEmpty()) {
            return "There is no view " + drop.name() + " to drop.";
        }
        TableName name = names.view(drop.name());
        views.drop(name);
        return "Dropped view " + name + ".";
    }

    /** Plans the query as a reader of the view would, so a view that could not be read is not stored. */
    private View define(
            TableName name,
            Name place,
            List<ViewStatement.Column> listed,
            Fragment query,
            Map<String, String> options,
            @Nullable String comment) {
        String text = query.source()
                .text()
                .substring(query.start(), query.token(query.size()).end());
        execution.views().propose(name, text);
        ViewScan scan;
        try (Query planned = execution.plan(new QueryText(place)
                .add("SELECT 1 FROM " + Quotes.name(name.database()) + "." + Quotes.name(name.table()))
                .build())) {
            scan = planned.views().get(planned.views().size() - 1);
        }
        RowType found = scan.queryColumns();
        RowType columns = columns(place, found, listed);
        if (scan.hasStar() && !columns.names().equals(found.names())) {
            // Such a view finds its columns by name, so the new names go into its text.
            checkDistinct(place, found.names());
            text = IntStream.range(0, found.size())
                    .mapToObj(i -> Quotes.backQuoted(found.field(i).name()) + " AS "
                            + Quotes.backQuoted(columns.field(i).name()))
                    .collect(Collectors.joining(", ", "SELECT ", " FROM (" + text + ") AS q"));
        }
        return new View(columns, text, Map.of(View.TARN_DIALECT, text), options, comment);
    }

    private static RowType columns(Name place, RowType found, List<ViewStatement.Column> listed) {
        if (!listed.isEmpty() && listed.size() != found.size()) {
            throw place.locate(TarnException.invalidArgument("The view lists " + listed.size()
                    + " column(s), but its query gives " + found.size() + ". List them all."));
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            ViewStatement.Column column =
                    listed.isEmpty() ? new ViewStatement.Column(found.field(i).name(), null) : listed.get(i);
            fields.add(new Field(i, column.name(), found.typeAt(i), column.comment(), null));
        }
        checkDistinct(place, fields.stream().map(Field::name).toList());
        return RowType.of(fields);
    }

    private static void checkDistinct(Name place, List<String> columns) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String column : columns) {
            if (!seen.add(column)) {
                throw place.locate(TarnException.invalidArgument(
                        "The view would have two columns named '" + column + "'. Rename one with AS."));
            }
        }
    }

    private static String definition(TableName name, View view) {
        List<String> columns = view.columns().fields().stream()
                .map(column -> Quotes.backQuoted(column.name()) + commentClause(" ", column.description()))
                .toList();
        return "CREATE VIEW " + Quotes.backQuoted(name.database()) + "." + Quotes.backQuoted(name.table()) + " "
                + DefinitionText.block(columns) + commentClause("\n", view.comment())
                + DefinitionText.withClause(view.options()) + "\nAS " + view.query(View.TARN_DIALECT) + ";";
    }

    private static String commentClause(String before, @Nullable String comment) {
        return comment == null ? "" : before + "COMMENT " + Quotes.text(comment);
    }
}
