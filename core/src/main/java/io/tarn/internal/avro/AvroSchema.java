package io.tarn.internal.avro;

import io.tarn.internal.json.Json;
import java.util.List;

/** An Avro type, reduced to what decides its encoding. */
public final class AvroSchema {
    enum Kind {
        NULL,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        STRING,
        ENUM,
        FIXED,
        ARRAY,
        MAP,
        UNION,
        RECORD
    }

    private static final int MAX_DEPTH = 500;
    private static final int MAX_PARTS = 1 << 20;

    final Kind kind;
    /** A record's fields, a union's branches, or the item of an array or map. */
    final AvroSchema[] children;
    /** The names of a record's fields, or an enum's symbols. */
    final List<String> names;

    /** The ids that Iceberg gives a record's fields, or {@code Field.NO_ID}. */
    final List<Integer> fieldIds;

    /** Empty if there is none. */
    final String logicalType;
    /** A decimal's fraction digits. */
    final long scale;

    final long precision;

    private final int fixedBytes;
    /** Named types can nest such values exponentially deep in a short schema, so they are never walked. */
    private final boolean takesNoBytes;

    /** With named types spelled out wherever they are used, which is how readers walk them. */
    private final int depth;

    private final long parts;

    AvroSchema(Kind kind, List<AvroSchema> children, List<String> names, int fixedBytes) {
        this(kind, children, names, List.of(), fixedBytes, "", 0, 0);
    }

    /** A record. */
    AvroSchema(List<AvroSchema> fields, List<String> names, List<Integer> fieldIds) {
        this(Kind.RECORD, fields, names, fieldIds, 0, "", 0, 0);
    }

    private AvroSchema(
            Kind kind,
            List<AvroSchema> children,
            List<String> names,
            List<Integer> fieldIds,
            int fixedBytes,
            String logicalType,
            long scale,
            long precision) {
        this.precision = precision;
        this.kind = kind;
        this.children = children.toArray(new AvroSchema[0]);
        this.names = names;
        this.fieldIds = fieldIds;
        this.fixedBytes = fixedBytes;
        this.logicalType = logicalType;
        this.scale = scale;
        boolean empty = kind == Kind.NULL || kind == Kind.RECORD || (kind == Kind.FIXED && fixedBytes == 0);
        int deepest = 0;
        long childParts = 0;
        for (AvroSchema child : children) {
            empty &= child.takesNoBytes;
            deepest = Math.max(deepest, child.depth);
            childParts += child.parts;
        }
        takesNoBytes = empty;
        depth = 1 + deepest;
        parts = empty ? 1 : 1 + childParts;
        if (depth > MAX_DEPTH || parts > MAX_PARTS) {
            throw new IllegalArgumentException(
                    "its schema is nested more than " + MAX_DEPTH + " deep, or has more than " + MAX_PARTS + " parts");
        }
    }

    AvroSchema withLogicalType(String name, long decimalScale, long decimalDigits) {
        return new AvroSchema(kind, List.of(children), names, fieldIds, fixedBytes, name, decimalScale, decimalDigits);
    }

    /** An array's item, or a map's entry as a record. */
    AvroSchema item() {
        if (kind == Kind.ARRAY) {
            if (children[0].takesNoBytes) {
                throw new IllegalArgumentException("it has a list of values without content");
            }
            return children[0];
        }
        AvroSchema key = new AvroSchema(Kind.STRING, List.of(), List.of(), 0);
        return new AvroSchema(Kind.RECORD, List.of(key, children[0]), List.of("key", "value"), 0);
    }

    /** Steps over a string, bytes or fixed value, and returns where its content starts. */
    int skipContent(AvroDecoder in) {
        return kind == Kind.FIXED ? in.skip(fixedBytes) : in.skipBytes();
    }

    /** Parses a schema's JSON. A type that contains itself is refused. */
    public static AvroSchema parse(byte[] json) {
        return new AvroSchemaParser().parse(Json.parse(json));
    }

    /** Parses the schema of a data file. */
    static AvroSchema parseRecord(byte[] json) {
        AvroSchema schema = parse(json);
        if (schema.kind != Kind.RECORD) {
            throw new IllegalArgumentException("it does not hold records");
        }
        return schema;
    }

    /** Steps over one value of this type. */
    void skip(AvroDecoder in) {
        switch (kind) {
            case NULL -> {}
            case BOOLEAN -> in.skip(1);
            case INT, LONG, ENUM -> in.readLong();
            case FLOAT -> in.skip(Float.BYTES);
            case DOUBLE -> in.skip(Double.BYTES);
            case BYTES, STRING -> in.skipBytes();
            case FIXED -> in.skip(fixedBytes);
            case UNION -> readBranch(in).skip(in);
            case ARRAY, MAP -> skipItems(in);
            case RECORD -> {
                for (int i = 0; i < children.length && !takesNoBytes; i++) {
                    children[i].skip(in);
                }
            }
        }
    }

    /** The type of the next value: for a union, the branch that the data names. */
    AvroSchema readBranch(AvroDecoder in) {
        return kind == Kind.UNION ? children[in.readChoice(children.length)] : this;
    }

    /** Whether it counts a unit that no type of Tarn's does, and so can be read only as a BIGINT. */
    boolean isUntypedCount() {
        return kind == Kind.LONG && (logicalType.equals("time-micros") || logicalType.equals("timestamp-nanos"));
    }

    boolean isOptional() {
        return kind == Kind.UNION && children.length == 2 && children[0].kind == Kind.NULL;
    }

    private void skipItems(AvroDecoder in) {
        for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (int i = 0; i < count && (kind == Kind.MAP || !children[0].takesNoBytes); i++) {
                if (kind == Kind.MAP) {
                    in.skipBytes();
                }
                children[0].skip(in);
            }
        }
    }

    /** Whether values of the two types are encoded alike, field names included. */
    boolean encodesLike(AvroSchema other) {
        boolean same = kind == other.kind
                && fixedBytes == other.fixedBytes
                && children.length == other.children.length
                && names.equals(other.names);
        for (int i = 0; same && i < children.length; i++) {
            same = children[i].encodesLike(other.children[i]);
        }
        return same;
    }
}
