package io.tarn.internal.cast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tarn.data.IntVector;
import io.tarn.data.ListVector;
import io.tarn.data.LongVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values of one type as JSON. Booleans, integers and finite floating-point numbers are bare; other scalars, and
 * the keys of a map, are strings of their text form. Thread-safe.
 */
public final class JsonFormatter {
    private final DataType type;
    private final List<JsonFormatter> children;
    private final @Nullable TextFormatter scalar;

    public JsonFormatter(DataType type) {
        this.type = type;
        this.children = type.children().stream().map(JsonFormatter::new).toList();
        this.scalar = type instanceof ScalarType ? new TextFormatter(type) : null;
    }

    /** Appends a value, which may be null. */
    public void append(Vector values, int row, TextBuffer text) {
        if (values.isNull(row)) {
            text.append("null");
        } else if (values instanceof RowVector rows) {
            appendRow(rows, row, text);
        } else if (values instanceof ListVector lists) {
            appendList(lists, row, text);
        } else if (isBare(values, row)) {
            requireNonNull(scalar).append(values, row, text);
        } else {
            appendAsString(values, row, text);
        }
    }

    private boolean isBare(Vector values, int row) {
        return switch (type.kind()) {
            case FLOAT -> Float.isFinite(((IntVector) values).getFloat(row));
            case DOUBLE -> Double.isFinite(((LongVector) values).getDouble(row));
            default -> type.kind().isInteger() || type.kind() == TypeKind.BOOLEAN;
        };
    }

    private void appendRow(RowVector rows, int row, TextBuffer text) {
        text.append('{');
        for (int i = 0; i < children.size(); i++) {
            if (i > 0) {
                text.append(',');
            }
            appendString(((RowType) type).field(i).name().getBytes(UTF_8), text);
            text.append(':');
            children.get(i).append(rows.field(i), row, text);
        }
        text.append('}');
    }

    private void appendList(ListVector lists, int row, TextBuffer text) {
        boolean array = type.kind() == TypeKind.ARRAY;
        JsonFormatter element = children.get(0);
        text.append(array ? '[' : '{');
        for (int i = lists.offsets()[row]; i < lists.offsets()[row + 1]; i++) {
            if (i > lists.offsets()[row]) {
                text.append(',');
            }
            if (array) {
                element.append(lists.elements(), i, text);
            } else {
                RowVector entries = (RowVector) lists.elements();
                element.children.get(0).appendAsString(entries.field(0), i, text);
                text.append(':');
                element.children.get(1).append(entries.field(1), i, text);
            }
        }
        text.append(array ? ']' : '}');
    }

    private void appendAsString(Vector values, int row, TextBuffer text) {
        int start = text.size();
        if (scalar != null) {
            scalar.append(values, row, text);
        } else {
            append(values, row, text);
        }
        byte[] plain = Arrays.copyOfRange(text.bytes(), start, text.size());
        text.truncate(start);
        appendString(plain, text);
    }

    private static void appendString(byte[] plain, TextBuffer text) {
        text.append('"');
        for (int i = 0; i < plain.length; i++) {
            switch (plain[i]) {
                case '"' -> text.append("\\\"");
                case '\\' -> text.append("\\\\");
                case '\n' -> text.append("\\n");
                case '\t' -> text.append("\\t");
                default -> {
                    if (plain[i] >= 0 && plain[i] < ' ') {
                        text.append("\\u00" + HexFormat.of().toHexDigits(plain[i]));
                    } else {
                        text.append(plain, i, 1);
                    }
                }
            }
        }
        text.append('"');
    }
}
