package io.tarn.internal.avro;

import static java.util.Objects.requireNonNull;

import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroSchema.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Re-encodes values of a writer's type in a reader's, matching fields by name. An optional field that the writer lacks
 * is null. A field that the reader lacks must be null, since its meaning would be lost.
 */
final class Translation {
    private final String name;
    private final AvroSchema from;
    private final AvroSchema to;
    private final boolean identical;
    /** For each branch of the writer's union, the one item of an array, or each field of the reader's record. */
    private final @Nullable Translation[] parts;
    /** For each field of the reader's record, the writer's field or -1. */
    private final int[] sources;
    /** For each field of the writer's record, whether the reader lacks it. */
    private final boolean[] unknown;

    Translation(String name, AvroSchema from, AvroSchema to) {
        this.name = name;
        this.from = from;
        this.to = to;
        identical = from.encodesLike(to);
        AvroSchema target = to.isOptional() ? to.children[1] : to;
        boolean records = from.kind == Kind.RECORD && target.kind == Kind.RECORD;
        parts = new Translation[records ? target.children.length : from.children.length];
        sources = new int[parts.length];
        unknown = new boolean[from.children.length];
        if (from.kind == Kind.UNION) {
            for (int i = 0; i < parts.length; i++) {
                parts[i] = new Translation(name, from.children[i], to);
            }
        } else if (records) {
            matchFields(target);
        } else if (from.kind == Kind.ARRAY && target.kind == Kind.ARRAY) {
            parts[0] = new Translation(name, from.children[0], target.children[0]);
        } else if (from.kind != Kind.NULL
                && !from.encodesLike(target)
                && !(from.kind == Kind.INT && target.kind == Kind.LONG)) {
            throw new IllegalArgumentException("its field " + name + " is " + from.kind + ", not " + target.kind);
        }
    }

    private void matchFields(AvroSchema target) {
        Arrays.fill(unknown, true);
        for (int i = 0; i < parts.length; i++) {
            String field = target.names.get(i);
            sources[i] = from.names.indexOf(field);
            if (sources[i] >= 0) {
                unknown[sources[i]] = false;
                parts[i] = new Translation(field, from.children[sources[i]], target.children[i]);
            } else if (!target.children[i].isOptional()) {
                throw new IllegalArgumentException("it lacks the field " + field);
            }
        }
    }

    boolean isIdentical() {
        return identical;
    }

    /** Translates one value. */
    void apply(AvroDecoder in, AvroEncoder out) {
        if (identical) {
            copy(in, out);
        } else if (from.kind == Kind.UNION) {
            requireNonNull(parts[in.readChoice(parts.length)]).apply(in, out);
        } else if (from.kind == Kind.NULL) {
            if (!to.isOptional()) {
                throw new IllegalArgumentException("its field " + name + " is null");
            }
            out.writePresence(false);
        } else {
            if (to.isOptional()) {
                out.writePresence(true);
            }
            switch (from.kind) {
                case RECORD -> applyToFields(in, out);
                case ARRAY -> applyToItems(in, out);
                default -> copy(in, out);
            }
        }
    }

    private void copy(AvroDecoder in, AvroEncoder out) {
        int start = in.position();
        from.skip(in);
        out.writeRaw(in.buffer(), start, in.position() - start);
    }

    private void applyToItems(AvroDecoder in, AvroEncoder out) {
        for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            out.startItems(count);
            for (int i = 0; i < count; i++) {
                requireNonNull(parts[0]).apply(in, out);
            }
        }
        out.endItems();
    }

    private void applyToFields(AvroDecoder in, AvroEncoder out) {
        int[] starts = new int[from.children.length];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = in.position();
            AvroSchema value = from.children[i].readBranch(in);
            if (unknown[i] && value.kind != Kind.NULL) {
                throw TarnException.unsupported("The field " + from.names.get(i)
                        + " is set, and Tarn does not know its meaning. Use the program that wrote the table.");
            }
            value.skip(in);
        }
        int end = in.position();
        for (int i = 0; i < parts.length; i++) {
            Translation field = parts[i];
            if (field == null) {
                out.writePresence(false);
            } else {
                in.seek(starts[sources[i]]);
                field.apply(in, out);
            }
        }
        in.seek(end);
    }
}
