package io.tarn.data;

/** What a row does to its key. */
public enum RowKind {
    INSERT(0),
    UPDATE_BEFORE(1),
    UPDATE_AFTER(2),
    DELETE(3);

    private final int code;

    RowKind(int code) {
        this.code = code;
    }

    public static RowKind of(int code) {
        return values()[code];
    }

    /** Whether the kind with this code removes its key. */
    public static boolean retracts(int code) {
        return (code & 1) != 0;
    }

    /** The number that stands for this kind in batches and files. */
    public int code() {
        return code;
    }
}
