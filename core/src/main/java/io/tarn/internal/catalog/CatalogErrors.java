package io.tarn.internal.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Refusals that every catalog words alike. */
public final class CatalogErrors {
    private CatalogErrors() {}

    public static TarnException taken(String kind, Object name) {
        return new TarnException(ErrorCode.ALREADY_EXISTS, "The " + kind + " " + name + " already exists.");
    }

    public static TarnException noDatabase(String database, Object catalog, List<String> databases) {
        return TarnException.notFound(
                "There is no database '" + database + "' in " + catalog + "." + Suggestions.hint(database, databases));
    }

    public static TarnException noTable(TableName name, Object catalog, List<String> tables) {
        return TarnException.notFound(
                "There is no table " + name + " in " + catalog + "." + Suggestions.hint(name.table(), tables));
    }

    public static TarnException noFiles(TableName name, Location location) {
        return TarnException.notFound("The table " + name + " has no files in " + location
                + ". Check the option 'warehouse', restore them, or drop the table.");
    }

    /** For a writer that outlived its table's name. */
    public static TarnException gone(TableName name) {
        return new TarnException(
                ErrorCode.COMMIT_CONFLICT,
                "Nothing was committed: " + name + " was dropped or renamed. Open the table again.");
    }

    /** Rewords a failure to fill a new table if it speaks of rows that may have stayed: they go with the table. */
    public static TarnException notCreated(TableName name, TarnException failure) {
        if (failure.code() != ErrorCode.COMMIT_UNKNOWN && failure.code() != ErrorCode.COMMITTED_UNSEEN) {
            return failure;
        }
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        return new TarnException(
                ErrorCode.STORAGE, "The table " + name + " was not created. " + cause.getMessage(), failure);
    }

    /** For catalogs in which a database's directory follows from its name. */
    public static void refuseLocation(String database, Map<String, String> properties) {
        if (properties.containsKey("location")) {
            throw TarnException.unsupported("The database " + database
                    + " cannot have a 'location': this catalog keeps it in the warehouse. Leave that out.");
        }
    }

    /** Refuses to drop a database that holds any of a kind of thing. */
    public static void checkNone(String database, String kind, List<String> names) {
        if (!names.isEmpty()) {
            throw TarnException.invalidArgument("Cannot drop the database " + database + ": it holds " + names.size()
                    + " " + kind + "(s), such as " + names.get(0) + ". Drop them first, or use CASCADE.");
        }
    }
}
