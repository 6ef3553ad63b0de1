package io.tarn.sql.parse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes rows where they are. */
public sealed interface Edit {
    Target target();

    /** Without an alias, the table goes by the last part of its name. */
    record Target(Name table, String alias) {}

    record Delete(
            Target target,
            @Nullable Fragment using,
            @Nullable Fragment where) implements Edit {}

    record Update(
            Target target,
            List<Statement.Assignment> assignments,
            @Nullable Fragment from,
            @Nullable Fragment where) implements Edit {}

    /** The join starts with its keyword, ON or USING. */
    record Merge(Target target, Fragment source, Fragment join, List<When> clauses) implements Edit {}

    record Truncate(Target target, List<Statement.Assignment> partition) implements Edit {}

    enum Match {
        MATCHED,
        NOT_MATCHED_BY_TARGET,
        NOT_MATCHED_BY_SOURCE
    }

    enum Action {
        DELETE,
        UPDATE,
        INSERT,
        NOTHING
    }

    /**
     * A clause of a MERGE.
     *
     * @param columns none means all
     * @param values none means the source's columns of the same names
     */
    record When(Match match, @Nullable Fragment condition, Action action, List<Name> columns, List<Fragment> values) {}
}
