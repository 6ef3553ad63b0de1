package io.tarn.internal.manifest;

import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroLayout;
import io.tarn.internal.binaryrow.BinaryRow;

/**
 * The fields that all kinds of manifest share, and the pieces of their Avro schemas. The schemas come out as the very
 * text that Paimon 2.1 writes, so that neither side's files need their header parsed.
 */
final class Fields {
    static final String INT = "\"int\"";
    static final String LONG = "\"long\"";
    static final String BYTES = "\"bytes\"";
    static final String STRING = "\"string\"";
    static final String STRINGS = array(STRING);

    private Fields() {}

    static AvroLayout layout(String... fields) {
        return new AvroLayout(record("record\",\"namespace\":\"org.apache.paimon.avro.generated", fields));
    }

    static String record(String name, String... fields) {
        return "{\"type\":\"record\",\"name\":\"" + name + "\",\"fields\":[" + String.join(",", fields) + "]}";
    }

    static String required(String name, String type) {
        return "{\"name\":\"" + name + "\",\"type\":" + type + "}";
    }

    static String optional(String name, String type) {
        return required(name, orNull(type) + ",\"default\":null");
    }

    static String orNull(String type) {
        return "[\"null\"," + type + "]";
    }

    static String array(String items) {
        return "{\"type\":\"array\",\"items\":" + items + "}";
    }

    static void readVersion(AvroDecoder in, int supported) {
        int version = in.readInt();
        if (version != supported) {
            throw TarnException.unsupported("Its _VERSION is " + version + ", and Tarn knows only " + supported
                    + ". Use the program that wrote the table.");
        }
    }

    /** Reads a row, giving back {@code likely} instead of an equal copy. */
    static BinaryRow readRow(AvroDecoder in, BinaryRow likely) {
        int start = skipRow(in);
        return in.matchesSince(start, likely.bytes()) ? likely : new BinaryRow(in.copySince(start));
    }

    /** Steps over a row, and returns where its bytes start. */
    static int skipRow(AvroDecoder in) {
        int start = in.skipBytes();
        if (in.position() - start < BinaryRow.EMPTY.bytes().length) {
            throw new IllegalArgumentException("a row is shorter than its header");
        }
        return start;
    }
}
