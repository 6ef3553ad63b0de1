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

    final Kind kind;
    /** A record's fields, a union's branches, or the item of an array or map. */
    final AvroSchema[] children;
    /** The names of a record's fields. */
    final List<String> names;

    private final int fixedBytes;

    AvroSchema(Kind kind, List<AvroSchema> children, List<String> names, int fixedBytes) {
        this.kind = kind;
        this.children = children.toArray(new AvroSchema[0]);
        this.names = names;
        this.fixedBytes = fixedBytes;
    }

    /** Parses a schema's JSON. A type that contains itself is refused. */
    public static AvroSchema parse(byte[] json) {
        return new AvroSchemaParser().parse(Json.parse(json));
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
                for (AvroSchema field : children) {
                    field.skip(in);
                }
            }
        }
    }

    /** The type of the next value: for a union, the branch that the data names. */
    AvroSchema readBranch(AvroDecoder in) {
        return kind == Kind.UNION ? children[in.readChoice(children.length)] : this;
    }

    boolean isOptional() {
        return kind == Kind.UNION && children.length == 2 && children[0].kind == Kind.NULL;
    }

    private void skipItems(AvroDecoder in) {
        for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (int i = 0; i < count; i++) {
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
