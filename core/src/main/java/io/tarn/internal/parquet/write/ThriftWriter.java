package io.tarn.internal.parquet.write;

/**
 * Writes Thrift's compact protocol. Parquet's generated classes take tens of milliseconds to load and longer to run
 * than all the rest of a small file. Callers give field ids from parquet.thrift, rising within each struct.
 */
final class ThriftWriter {
    static final int BOOLEAN = 1;
    static final int I32 = 5;
    static final int I64 = 6;
    static final int BINARY = 8;
    static final int STRUCT = 12;

    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int I8 = 3;
    private static final int LIST = 9;
    private static final int LONG_LIST = 15;

    private final ByteSink out;
    /** A stack of the last field id of each open struct, a byte for each. */
    private long lastIds;

    ThriftWriter(ByteSink out) {
        this.out = out;
    }

    /** Starts a struct that is a list's element or stands alone. */
    void begin() {
        lastIds <<= 8;
    }

    void begin(int id) {
        field(id, STRUCT);
        begin();
    }

    void end() {
        out.putByte(0);
        lastIds >>>= 8;
    }

    /** A struct without fields, which is how a union names a case. */
    void marker(int id) {
        begin(id);
        end();
    }

    void bool(int id, boolean value) {
        field(id, value ? TRUE : FALSE);
    }

    void i8(int id, int value) {
        field(id, I8);
        out.putByte(value);
    }

    void i32(int id, int value) {
        field(id, I32);
        out.putZigZag(value);
    }

    void i64(int id, long value) {
        field(id, I64);
        out.putZigZag(value);
    }

    void binary(int id, byte[] value) {
        field(id, BINARY);
        element(value);
    }

    /** Starts a list, whose elements must follow. */
    void list(int id, int elementType, int count) {
        field(id, LIST);
        out.putByte(Math.min(count, LONG_LIST) << 4 | elementType);
        if (count >= LONG_LIST) {
            out.putVarint(count);
        }
    }

    void element(boolean value) {
        out.putByte(value ? TRUE : FALSE);
    }

    void element(long value) {
        out.putZigZag(value);
    }

    void element(byte[] value) {
        out.putVarint(value.length);
        out.put(value);
    }

    private void field(int id, int type) {
        int step = id - (int) (lastIds & 0xFF);
        out.putByte(step << 4 | type);
        lastIds += step;
    }
}
