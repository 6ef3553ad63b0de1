package io.tarn.schema;

import java.io.Serializable;
import java.util.Optional;

/** A table's name within a catalog. */
public record TableName(String database, String table) implements Serializable {
    public static final String DEFAULT_DATABASE = "default";
    public static final String MAIN_BRANCH = "main";
    private static final String BRANCH_MARK = "$branch_";

    /** Parses {@code db.t}, or {@code t} in the default database. */
    public static TableName parse(String name) {
        int dot = name.indexOf('.');
        return dot < 0
                ? new TableName(DEFAULT_DATABASE, name)
                : new TableName(name.substring(0, dot), name.substring(dot + 1));
    }

    /** The branch that a name of the form {@code t$branch_b} means; {@code main} for any other. */
    public String branch() {
        int mark = branchMark();
        return mark < 0 ? MAIN_BRANCH : table.substring(mark + BRANCH_MARK.length());
    }

    /** The name of another branch of the same table. */
    public TableName onBranch(String branch) {
        int mark = branchMark();
        String plain = mark < 0 ? table : table.substring(0, mark);
        return new TableName(database, branch.equals(MAIN_BRANCH) ? plain : plain + BRANCH_MARK + branch);
    }

    /** The system table that a name such as {@code t$files} or {@code t$branch_b$files} means: here {@code files}. */
    public Optional<String> systemTable() {
        int mark = table.lastIndexOf('$');
        return mark <= 0 || table.startsWith(BRANCH_MARK, mark)
                ? Optional.empty()
                : Optional.of(table.substring(mark + 1));
    }

    /** The table or branch that a system table describes; any other name stays as it is. */
    public TableName withoutSystemTable() {
        return systemTable().isEmpty() ? this : new TableName(database, table.substring(0, table.lastIndexOf('$')));
    }

    private int branchMark() {
        int mark = table.indexOf(BRANCH_MARK);
        return mark == table.lastIndexOf('$') ? mark : -1;
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}
