package io.tarn.server.access;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a grant can be on. The {@code _ALL} types cover everything inside a catalog or a database. */
public enum ResourceType {
    CATALOG,
    CATALOG_ALL,
    DATABASE,
    DATABASE_ALL,
    TABLE,
    VIEW,
    FUNCTION,
    COLUMN;

    /** The types whose grants are few enough to be kept with a caller. */
    static final List<ResourceType> WIDE = List.of(CATALOG, CATALOG_ALL, DATABASE, DATABASE_ALL);

    static final List<ResourceType> NARROW = List.of(TABLE, VIEW, FUNCTION, COLUMN);

    /** What can be granted on this type, as a new set. */
    public Set<Access> accesses() {
        return switch (this) {
            case CATALOG -> EnumSet.of(Access.ALL, Access.ALTER, Access.DROP, Access.GRANT, Access.CREATEDATABASE);
            case CATALOG_ALL -> EnumSet.complementOf(EnumSet.of(Access.CREATEDATABASE));
            case DATABASE -> EnumSet.complementOf(EnumSet.of(Access.CREATEDATABASE, Access.SELECT, Access.UPDATE));
            case DATABASE_ALL, TABLE ->
                EnumSet.of(Access.ALL, Access.ALTER, Access.DROP, Access.GRANT, Access.SELECT, Access.UPDATE);
            case VIEW, FUNCTION -> EnumSet.of(Access.ALL, Access.ALTER, Access.DROP, Access.GRANT, Access.SELECT);
            case COLUMN -> EnumSet.of(Access.SELECT);
        };
    }
}
