package io.tarn.server.access;

import org.jspecify.annotations.Nullable;

/**
 * Something that access is granted on.
 *
 * @param databaseId of the database that it is or lies in, if any
 * @param id a catalog's name, or else the id of the database, table, view or function
 * @param name for messages
 */
public record Resource(
        ResourceType type, String catalog, @Nullable String databaseId, String id, String name) {
    public static Resource catalog(String catalog) {
        return new Resource(ResourceType.CATALOG, catalog, null, catalog, catalog);
    }

    public Resource as(ResourceType other) {
        return new Resource(other, catalog, databaseId, id, name);
    }

    /** Whether a grant is on this, or on everything in a place where this lies. */
    boolean isCoveredBy(Grant grant) {
        return switch (grant.type()) {
            case CATALOG_ALL ->
                type != ResourceType.CATALOG && grant.resourceId().equals(catalog);
            case DATABASE_ALL ->
                type != ResourceType.DATABASE && grant.resourceId().equals(databaseId);
            default -> grant.type() == type && grant.resourceId().equals(id);
        };
    }

    @Override
    public String toString() {
        return type + " " + name;
    }
}
