package io.tarn.internal.jsonrows;

import io.tarn.internal.text.TextWriter;
import io.tarn.internal.textform.JsonFormatter;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.types.RowType;
import java.io.OutputStream;

/** Writers of rows as JSON objects for any program to read, one on each line. */
public final class JsonWriters {
    private JsonWriters() {}

    public static TextWriter lines(RowType columns, OutputStream output) {
        JsonFormatter formatter = new JsonFormatter(columns);
        return new TextWriter(
                (values, row, text) -> {
                    formatter.appendObject(values, row, text);
                    text.append('\n');
                },
                output);
    }

    public static TextWriter array(RowType columns, OutputStream output) {
        JsonFormatter formatter = new JsonFormatter(columns);
        TextWriter.Encoder afterComma = (values, row, text) -> {
            text.append(',');
            text.append('\n');
            formatter.appendObject(values, row, text);
        };
        return new TextWriter(afterComma, output) {
            private boolean started;

            /** The first row's comma becomes the opening bracket. */
            @Override
            public void write(TextBuffer text) {
                if (!started) {
                    text.bytes()[0] = '[';
                    started = true;
                }
                super.write(text);
            }

            @Override
            public void finish() {
                TextBuffer end = new TextBuffer();
                end.append(started ? "\n]\n" : "[]\n");
                write(end);
            }
        };
    }
}
