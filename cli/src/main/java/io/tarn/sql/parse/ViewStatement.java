package io.tarn.sql.parse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement about views. */
public sealed interface ViewStatement {
    record Column(String name, @Nullable String comment) {}

    /** With no columns, the query names them. */
    record Create(
            Name name,
            boolean orReplace,
            boolean ifNotExists,
            List<Column> columns,
            @Nullable String comment,
            Map<String, String> options,
            Fragment query)
            implements ViewStatement {}

    record Redefine(Name name, Fragment query) implements ViewStatement {}

    record Rename(Name name, Name newName) implements ViewStatement {}

    record Drop(Name name, boolean ifExists) implements ViewStatement {}

    record Show(@Nullable Name database) implements ViewStatement {}

    record ShowCreate(Name name) implements ViewStatement {}
}
