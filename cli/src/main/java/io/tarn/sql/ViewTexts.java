package io.tarn.sql;

import io.tarn.catalog.Catalog;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.sql.engine.ViewText;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Script;
import io.tarn.sql.parse.Source;
import io.tarn.sql.parse.TableClauses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The views that one statement reads. Each is fetched once, so that all references to it agree. */
final class ViewTexts {
    /** A view as a query reads it, and the hints that were in its text. */
    private record Parsed(ViewText text, TableClauses clauses) {}

    private final Catalog catalog;
    private final Names names;
    private final Map<TableName, Parsed> parsed = new HashMap<>();

    ViewTexts(Catalog catalog, Names names) {
        this.catalog = catalog;
        this.names = names;
    }

    /** From now on the statement takes this for the view's text, whether or not the view exists. */
    void propose(TableName name, String query) {
        parsed.put(name, parse(name, query, List.of(), false));
    }

    Optional<ViewText> find(Name name) {
        Optional<TableName> known = parsed.keySet().stream()
                .filter(view -> name.parts().equals(List.of(view.database(), view.table())))
                .findFirst();
        return known.or(() -> names.findView(name))
                .map(view -> parsed.computeIfAbsent(view, this::fetch).text());
    }

    /** The hints in the text of a view, if the source is one. */
    Optional<TableClauses> clausesOf(Source source) {
        return parsed.values().stream()
                .filter(view -> view.text().query().source().equals(source))
                .map(Parsed::clauses)
                .findFirst();
    }

    List<TableClauses> clauses() {
        return parsed.values().stream().map(Parsed::clauses).toList();
    }

    private Parsed fetch(TableName name) {
        View view = catalog.views().view(name);
        String own = view.dialects().get(View.TARN_DIALECT);
        return parse(
                name,
                own == null ? ForeignText.of(name, view) : own,
                view.columns().names(),
                own == null);
    }

    private static Parsed parse(TableName name, String text, List<String> columns, boolean foreign) {
        Source source = new Source(text, "View " + name);
        Script script = new Script(source);
        Fragment query = script.next();
        if (query == null || !query.token(0).startsQuery() || script.next() != null) {
            throw source.error(0, "A view must be one SELECT. Define it again with CREATE OR REPLACE VIEW.");
        }
        TableClauses clauses = new TableClauses(query);
        return new Parsed(new ViewText(name, clauses.query(), columns, foreign), clauses);
    }
}
