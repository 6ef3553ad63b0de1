package io.tarn.procedure;

import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import java.util.List;

/** The procedures that change a catalog's names and views, and no table. */
final class CatalogProcedures {
    private enum Action {
        ADD,
        UPDATE,
        DROP
    }

    private static final Parameter<String> SCOPE = Parameter.text(
                    "table", "A table as `db.t`, or a database; by default, everything.")
            .alias("database_or_table", "identifier");
    private static final Parameter<String> VIEW =
            Parameter.text("view", "The view, as `db.v`.").asRequired();
    private static final Parameter<Action> ACTION = Parameter.choice(
                    "action", Action.ADD, "What to do with the dialect.")
            .asRequired();
    private static final Parameter<String> ENGINE =
            Parameter.text("engine", "The dialect, such as `flink` or `spark`; by default, `tarn`.");
    private static final Parameter<String> QUERY = Parameter.text("query", "The dialect's text, to add or update it.");

    static final List<Procedure> ALL = List.of(
            Procedure.reporting(
                    "repair",
                    "Registers the tables that lie in the warehouse with the metastore.",
                    List.of(SCOPE),
                    CatalogProcedures::repair),
            Procedure.reporting(
                    "alter_view_dialect",
                    "Adds, updates or drops the text that one engine runs for a view.",
                    List.of(VIEW, ACTION, ENGINE, QUERY),
                    CatalogProcedures::alterDialect));

    private CatalogProcedures() {}

    private static String repair(Call call) {
        return "Registered "
                + call.caller().catalog().repair(call.find(SCOPE).orElse("")).size() + " table(s)";
    }

    private static String alterDialect(Call call) {
        TableName view = call.caller().resolve(call.get(VIEW));
        String dialect = call.find(ENGINE).orElse(View.TARN_DIALECT);
        ViewChange change = switch (call.get(ACTION)) {
            case ADD -> new ViewChange.AddDialect(dialect, query(call));
            case UPDATE -> new ViewChange.UpdateDialect(dialect, query(call));
            case DROP -> new ViewChange.DropDialect(dialect);
        };
        call.caller().catalog().views().alter(view, List.of(change));
        return "Altered the dialect " + dialect + " of " + view;
    }

    private static String query(Call call) {
        return call.find(QUERY)
                .filter(text -> !text.isBlank())
                .orElseThrow(() -> TarnException.invalidArgument("To add or update a dialect, give its 'query'."));
    }
}
