package io.tarn.internal.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;

/**
 * Thrift's compact protocol, in which Parquet keeps its metadata. The generated classes would cost a cold start dearly,
 * build objects for every column, and trust the sizes they read.
 *
 * <p>A struct is read by {@code for (int id = in.field(0); id != 0; id = in.field(id))}, reading or skipping each value.
 */
final class ThriftReader extends Cursor {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int STRUCT = 12;
    private static final int UUID_TYPE = 13;
    private static final int MAX_DEPTH = 32;

    /** The type of the current field, or of the current list's elements. */
    private int type;

    ThriftReader(byte[] bytes, int from, int to) {
        reset(bytes, from, to);
    }

    /** The id of the next field, or 0 at the end of the struct. */
    int field(int previousId) {
        int header = readByte();
        if (header == 0) {
            return 0;
        }
        type = header & 0xF;
        long id = header >= 0x10 ? previousId + (header >>> 4) : readZigzag();
        check(id != 0 && id == (short) id);
        return (int) id;
    }

    /** Enters a list and returns its size, which is no more than the bytes that remain. */
    int list() {
        check(type == LIST || type == SET);
        int header = readByte();
        type = header & 0xF;
        long size = header >= 0xF0 ? readVarint() : header >>> 4;
        check(size >= 0 && size <= remaining());
        return (int) size;
    }

    boolean flag() {
        check(type == TRUE || type == FALSE);
        return type == TRUE;
    }

    boolean flagElement() {
        return readByte() == TRUE;
    }

    long int64() {
        if (type == BYTE) {
            return (byte) readByte();
        }
        check(type >= I16 && type <= I64);
        return readZigzag();
    }

    int int32() {
        long value = int64();
        check(value == (int) value);
        return (int) value;
    }

    /** The {@link BytesVector#span} of a binary value. */
    long binary() {
        check(type == BINARY);
        long length = readVarint();
        return BytesVector.span(take(length), (int) length);
    }

    String text() {
        long span = binary();
        return new String(data, BytesVector.startOf(span), BytesVector.lengthOf(span), UTF_8);
    }

    /** Skips the current field's value. */
    void skip() {
        skip(type, 0);
    }

    /** Skips a union, and returns the id of the member that is set. */
    int skipUnion() {
        int member = 0;
        for (int id = field(0); id != 0; id = field(id)) {
            member = id;
            skip();
        }
        return member;
    }

    /** Skips a struct that is an element of a list. */
    void skipStruct() {
        skip(STRUCT, 0);
    }

    private void skip(int valueType, int depth) {
        switch (valueType) {
            case TRUE, FALSE -> {}
            case BYTE -> take(1);
            case I16, I32, I64 -> readVarint();
            case DOUBLE -> take(Double.BYTES);
            case BINARY -> take(readVarint());
            case UUID_TYPE -> take(16);
            default -> skipContainer(valueType, depth + 1);
        }
    }

    private void skipContainer(int valueType, int depth) {
        check(depth <= MAX_DEPTH);
        if (valueType == STRUCT) {
            for (int id = field(0); id != 0; id = field(id)) {
                skip(type, depth);
            }
        } else if (valueType == MAP) {
            long size = readVarint();
            int types = size == 0 ? 0 : readByte();
            for (long i = 0; i < size; i++) {
                skipElement(types >>> 4, depth);
                skipElement(types & 0xF, depth);
            }
        } else {
            type = valueType;
            int size = list();
            int elementType = type;
            for (int i = 0; i < size; i++) {
                skipElement(elementType, depth);
            }
        }
    }

    /** Unlike a field, a boolean element takes a byte. */
    private void skipElement(int elementType, int depth) {
        skip(elementType == TRUE || elementType == FALSE ? BYTE : elementType, depth);
    }

    private static void check(boolean wellFormed) {
        if (!wellFormed) {
            throw ReadFailure.corrupt("its metadata is malformed");
        }
    }
}
