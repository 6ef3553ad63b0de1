package io.tarn.internal.textform;

import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes values of one type as JSON. In the plain spelling, booleans, integers and finite floating-point numbers are
 * bare. Other scalars, and the keys of a map, are strings of their text form. Thread-safe.
 */
public final class JsonFormatter {
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    private final DataType type;
    private final JsonFormatter[] children;
    private final byte[][] names;
    private final @Nullable TextFormatter scalar;
    private final NullKeys nullKeys;
    private final boolean mayBeBare;
    private final boolean mayNeedEscapes;

    /** What a map's NULL key becomes. */
    public interface NullKeys {
        /** The name that stands for it, or none to leave its entry out. It may refuse. */
        Optional<String> name();
    }

    public JsonFormatter(DataType type) {
        this(type, Spelling.PLAIN, () -> Optional.of("null"));
    }

    public JsonFormatter(DataType type, Spelling spelling, NullKeys nullKeys) {
        TypeKind kind = type.kind();
        this.type = type;
        this.children = type.children().stream()
                .map(child -> new JsonFormatter(child, spelling, nullKeys))
                .toArray(JsonFormatter[]::new);
        this.names = (type instanceof RowType row ? row.names() : List.<String>of())
                .stream().map(JsonFormatter::memberStart).toArray(byte[][]::new);
        this.scalar = type instanceof ScalarType ? new TextFormatter(type, spelling) : null;
        this.nullKeys = nullKeys;
        this.mayBeBare = !spelling.paimon() && (kind.isInteger() || kind.isFloatingPoint() || kind == TypeKind.BOOLEAN);
        this.mayNeedEscapes = scalar == null || type.layout() == Layout.BYTES;
    }

    /** A name in quotes, and a colon. */
    private static byte[] memberStart(String name) {
        TextBuffer text = new TextBuffer();
        text.append('"');
        text.append(name);
        escape(text, 1);
        text.append("\":");
        return Arrays.copyOf(text.bytes(), text.size());
    }

    /** Appends a value, which may be null. */
    public void append(Vector values, int row, TextBuffer text) {
        if (values.isNull(row)) {
            text.append(NULL, 0, NULL.length);
        } else if (scalar == null) {
            appendNested(values, row, text);
        } else if (mayBeBare && isFinite(values, row)) {
            scalar.append(values, row, text);
        } else {
            appendAsString(values, row, text);
        }
    }

    /** Appends a row of this ROW type's fields as an object. */
    public void appendObject(Vector[] fields, int row, TextBuffer text) {
        text.append('{');
        for (int i = 0; i < children.length; i++) {
            appendMember(i, fields[i], row, text);
        }
        text.append('}');
    }

    private void appendMember(int index, Vector field, int row, TextBuffer text) {
        if (index > 0) {
            text.append(',');
        }
        text.append(names[index], 0, names[index].length);
        children[index].append(field, row, text);
    }

    private boolean isFinite(Vector values, int row) {
        return switch (type.kind()) {
            case FLOAT -> Float.isFinite(((IntVector) values).getFloat(row));
            case DOUBLE -> Double.isFinite(((LongVector) values).getDouble(row));
            default -> true;
        };
    }

    private void appendNested(Vector values, int row, TextBuffer text) {
        boolean array = type.kind() == TypeKind.ARRAY;
        text.append(array ? '[' : '{');
        if (values instanceof ListVector lists) {
            int start = text.size();
            for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
                int before = text.size();
                if (before > start) {
                    text.append(',');
                }
                if (array) {
                    children[0].append(lists.elements(), i, text);
                } else if (!children[0].appendEntry((RowVector) lists.elements(), i, text)) {
                    text.truncate(before);
                }
            }
        } else {
            for (int i = 0; i < children.length; i++) {
                appendMember(i, ((RowVector) values).field(i), row, text);
            }
        }
        text.append(array ? ']' : '}');
    }

    private boolean appendEntry(RowVector entries, int row, TextBuffer text) {
        if (entries.field(0).isNull(row)) {
            Optional<String> name = nullKeys.name();
            if (name.isEmpty()) {
                return false;
            }
            byte[] start = memberStart(name.get());
            text.append(start, 0, start.length);
        } else {
            children[0].appendAsString(entries.field(0), row, text);
            text.append(':');
        }
        children[1].append(entries.field(1), row, text);
        return true;
    }

    private void appendAsString(Vector values, int row, TextBuffer text) {
        text.append('"');
        int start = text.size();
        if (scalar != null) {
            scalar.append(values, row, text);
        } else {
            appendNested(values, row, text);
        }
        if (mayNeedEscapes) {
            escape(text, start);
        }
        text.append('"');
    }

    private static void escape(TextBuffer text, int from) {
        int first = ByteSearch.findJsonSyntax(text.bytes(), from, text.size());
        if (first == text.size()) {
            return;
        }
        byte[] plain = text.cut(first);
        for (int copied = 0; copied < plain.length; ) {
            int stop = ByteSearch.findJsonSyntax(plain, copied, plain.length);
            text.append(plain, copied, stop - copied);
            if (stop < plain.length) {
                text.append('\\');
                switch (plain[stop]) {
                    case '"', '\\' -> text.append((char) plain[stop]);
                    case '\n' -> text.append('n');
                    case '\t' -> text.append('t');
                    default -> text.append("u00" + HexFormat.of().toHexDigits(plain[stop]));
                }
            }
            copied = stop + 1;
        }
    }
}
