package io.tarn.server.catalog;

import io.tarn.schema.TableName;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Grants;
import io.tarn.server.access.ResourceType;
import io.tarn.server.database.NamePattern;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import io.tarn.server.database.Query;
import io.tarn.server.database.ServerDatabase;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Pages of the tables, views or functions that a caller may see. */
public record EntryListings(ServerDatabase database, Grants grants) {
    private static final String IN_ORDER = "ORDER BY database_name, name LIMIT ?";
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");
    private static final Pattern SPECIAL_IN_LIKE = Pattern.compile("[!%_]");

    /** Which entries a listing is of. */
    public record Selection(
            String catalog,
            ResourceType category,
            NamePattern databases,
            NamePattern names,
            @Nullable String tableType) {}

    public Page<TableName> names(Caller caller, Selection selection, Paging paging) {
        return paging.of(
                database.list(
                        row -> new TableName(row.text("database_name"), row.text("name")),
                        listing("database_name, name", caller, selection, Grants.Detail.NAMES, paging)),
                TableName::toString);
    }

    public Page<Entry> list(Caller caller, Selection selection, Paging paging) {
        return paging.of(
                database.list(Entry::of, listing("*", caller, selection, Grants.Detail.DEFINITIONS, paging)),
                entry -> entry.name().toString());
    }

    /** Those whose names the caller may see, and hold some text. Only for the letters A to Z does case not matter. */
    public Page<Entry> search(Caller caller, Selection selection, String text, Paging paging) {
        // Both databases lower only these in a column that sorts by bytes.
        String lowered =
                CAPITAL.matcher(text).replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT));
        Query query = selected("*", caller, selection, Grants.Detail.NAMES, paging)
                .add(
                        "AND LOWER(" + (selection.databases().isPrefix() ? "database_name || '.' || name" : "name")
                                + ") LIKE ? ESCAPE '!'",
                        "%" + SPECIAL_IN_LIKE.matcher(lowered).replaceAll("!$0") + "%");
        return paging.of(
                database.list(Entry::of, query.add(IN_ORDER, paging.limit())),
                entry -> entry.name().toString());
    }

    private Query listing(String columns, Caller caller, Selection selection, Grants.Detail detail, Paging paging) {
        return selected(columns, caller, selection, detail, paging).add(IN_ORDER, paging.limit());
    }

    private Query selected(String columns, Caller caller, Selection selection, Grants.Detail detail, Paging paging) {
        Query query = new Query(
                        "SELECT " + columns + " FROM entries WHERE purge_at IS NULL AND catalog = ? AND category = ?",
                        selection.catalog(),
                        selection.category())
                .addIfGiven("AND table_type = ?", selection.tableType());
        selection.databases().restrict(query, "database_name");
        selection.names().restrict(query, "name");
        if (paging.after() != null) {
            TableName after = TableName.parse(paging.after());
            if (selection.databases().isPrefix()) {
                query.add("AND (database_name, name) > (?, ?)", after.database(), after.table());
            } else {
                query.add("AND name > ?", after.table());
            }
        }
        grants.keepVisibleEntries(query, caller, selection.catalog(), selection.category(), detail);
        return query;
    }
}
