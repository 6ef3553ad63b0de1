package io.tarn.cli;

import io.tarn.data.Batch;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.internal.textform.JsonFormatter;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.internal.textform.TextFormatter;
import io.tarn.sql.engine.Columns;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints one JSON object for each row. */
final class JsonLinesPrinter implements RowPrinter {
    private final PrintStream out;
    private final byte[][] keys;
    private final JsonFormatter[] formatters;
    /** Present for integers that are wider than BIGINT, which stay numbers. */
    private final @Nullable TextFormatter[] digits;

    private final TextBuffer text = new TextBuffer();

    JsonLinesPrinter(Columns columns, PrintStream out) {
        RowType type = columns.type();
        this.out = out;
        this.keys = new byte[type.size()][];
        this.formatters = new JsonFormatter[type.size()];
        this.digits = new TextFormatter[type.size()];
        Vector names = Values.vector(DataTypes.STRING, distinct(type.names()));
        for (int i = 0; i < keys.length; i++) {
            text.append(i == 0 ? '{' : ',');
            new JsonFormatter(DataTypes.STRING).append(names, i, text);
            text.append(':');
            keys[i] = Arrays.copyOf(text.bytes(), text.size());
            text.truncate(0);
            formatters[i] = new JsonFormatter(type.typeAt(i));
            digits[i] = columns.wideIntegers().contains(i) ? new TextFormatter(type.typeAt(i)) : null;
        }
    }

    @Override
    public void add(Batch batch) {
        for (int row = 0; row < batch.rowCount(); row++) {
            for (int column = 0; column < keys.length; column++) {
                text.append(keys[column], 0, keys[column].length);
                Vector values = batch.column(column);
                TextFormatter integer = digits[column];
                if (integer != null && !values.isNull(row)) {
                    integer.append(values, row, text);
                } else {
                    formatters[column].append(values, row, text);
                }
            }
            text.append('}');
            text.append('\n');
        }
        out.write(text.bytes(), 0, text.size());
        text.truncate(0);
    }

    /** A JSON reader would keep only one value of a repeated key, so a repeat gets a number. */
    private static List<String> distinct(List<String> names) {
        Set<String> written = new HashSet<>(names);
        Set<String> keys = new LinkedHashSet<>();
        for (String name : names) {
            String key = name;
            for (int n = 1; keys.contains(key) || (n > 1 && written.contains(key)); n++) {
                key = name + "_" + n;
            }
            keys.add(key);
        }
        return List.copyOf(keys);
    }
}
