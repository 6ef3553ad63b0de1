package io.tarn.error;

/** Why an operation failed. The names are stable, so programs may branch on them. */
public enum ErrorCode {
    /** A name, option, schema or statement is wrong. */
    INVALID_ARGUMENT,
    /** A row or cell does not fit its table. */
    INVALID_DATA,
    /** A database, table, snapshot or file does not exist. */
    NOT_FOUND,
    /** A database, table or file exists already. */
    ALREADY_EXISTS,
    /** The table or file uses a feature that Tarn would misread or damage. */
    UNSUPPORTED,
    /** A file is truncated, fails its checksum or breaks its format. */
    CORRUPT_FILE,
    /** The caller's credentials are missing, wrong or expired. */
    UNAUTHENTICATED,
    /** The caller is known, and may not do this. */
    ACCESS_DENIED,
    /** Storage failed. */
    STORAGE,
    /** Another commit made this one impossible. Nothing was committed. */
    COMMIT_CONFLICT,
    /** The commit may or may not have landed. Its files were kept. */
    COMMIT_UNKNOWN,
    /** The commit landed, but its rows are hidden until the table is compacted, which failed. */
    COMMITTED_UNSEEN,
    /** The input is past a stated limit of size or nesting. */
    LIMIT_EXCEEDED,
    /** The user stopped the operation. Nothing was committed. */
    CANCELLED
}
