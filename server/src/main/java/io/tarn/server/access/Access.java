package io.tarn.server.access;

/** What a grant allows, in the protocol's words. {@code ALL} is everything on a resource but {@code GRANT}. */
public enum Access {
    ALL,
    ALTER,
    DROP,
    GRANT,
    CREATEDATABASE,
    DESCRIBE,
    LIST,
    CREATETABLE,
    CREATEVIEW,
    CREATEFUNCTION,
    SELECT,
    UPDATE
}
