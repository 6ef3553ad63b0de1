package io.tarn.internal.textform;

/** What becomes of JSON that does not match its type. */
public enum JsonMisfits {
    /** Each is a fault. A name matches in any letter case. */
    REFUSED,
    /** Members that the type does not name are passed over. */
    UNKNOWN_NAMES_IGNORED,
    /** Besides, a value that does not fit is NULL. */
    IGNORED
}
