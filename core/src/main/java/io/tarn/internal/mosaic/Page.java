package io.tarn.internal.mosaic;

/**
 * The values of one scalar column in a row group, or the lengths of its lists. The inputs are only read through copies.
 *
 * @param count of values and nulls
 * @param header the constant, or the number of entries in the dictionary and those entries
 * @param nulls a bit for each row, or nothing
 * @param data for each value that is not null, itself or its packed position in the dictionary
 */
record Page(ValueCoding coding, int count, Encoding encoding, Input header, Input nulls, Input data) {
    static final Input NOTHING = new Input(new byte[0], 0, 0);

    static Page ofNulls(ValueCoding coding, int count) {
        return new Page(coding, count, Encoding.ALL_NULL, NOTHING, NOTHING, NOTHING);
    }

    static int bytesFor(long bits) {
        return (int) Math.min(Integer.MAX_VALUE, (bits + 7) >>> 3);
    }

    static int idBits(int entryCount) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, entryCount - 1));
    }

    static Input sliceHeader(Input in, ValueCoding coding, Encoding encoding) {
        int start = in.position();
        coding.skip(in, encoding == Encoding.DICTIONARY ? in.readCount() : encoding == Encoding.CONSTANT ? 1 : 0);
        return in.since(start);
    }

    static Input sliceNulls(Input in, int count, Encoding encoding, boolean hasNulls) {
        return in.slice(hasNulls && encoding != Encoding.ALL_NULL ? bytesFor(count) : 0);
    }

    /** A page whose data comes next. */
    static Page read(Input in, ValueCoding coding, int count, Encoding encoding, Input header, Input nulls) {
        int valueCount = count;
        for (int i = 0; i < nulls.remaining(); i++) {
            long first = (long) i * Byte.SIZE;
            valueCount -= Integer.bitCount(nulls.bitsAt(first, (int) Math.min(Byte.SIZE, count - first)));
        }
        Input data = switch (encoding) {
            case PLAIN -> coding.slice(in, valueCount);
            case DICTIONARY ->
                in.slice(bytesFor((long) valueCount * idBits(header.copy().readCount())));
            case CONSTANT, ALL_NULL -> NOTHING;
        };
        return new Page(coding, count, encoding, header, nulls, data);
    }

    boolean hasNulls() {
        return nulls.remaining() > 0;
    }

    long sizeBytes() {
        return (long) header.remaining() + nulls.remaining() + data.remaining();
    }
}
