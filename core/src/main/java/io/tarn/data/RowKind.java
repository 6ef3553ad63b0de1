package io.tarn.data;

import java.util.List;

/** What a row does to its key. */
public enum RowKind {
    INSERT(0),
    UPDATE_BEFORE(1),
    UPDATE_AFTER(2),
    DELETE(3);

    private static final List<RowKind> BY_CODE = List.of(values());

    private final int code;

    RowKind(int code) {
        this.code = code;
    }

    public static RowKind of(int code) {
        return BY_CODE.get(code);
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
