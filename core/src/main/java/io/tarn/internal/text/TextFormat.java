package io.tarn.internal.text;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.BytesVector;
import io.tarn.error.TarnException;
import io.tarn.internal.textform.TextFormatter;
import io.tarn.internal.textform.Utf8;
import io.tarn.types.RowType;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lines as the values of one text column. NULL is written as an empty line, and so comes back as empty text. */
public final class TextFormat extends LineFormat {
    public TextFormat(Map<String, String> options) {
        super(options, TextOptions.TEXT_LINE_END);
    }

    @Override
    public String name() {
        return "text";
    }

    @Override
    public LineFormat configured(Map<String, String> tableOptions) {
        return new TextFormat(tableOptions);
    }

    @Override
    public void checkColumns(RowType columns) {
        if (columns.size() != 1 || !columns.typeAt(0).kind().isText()) {
            throw TarnException.invalidArgument("Files in the format 'text' hold one STRING column, not "
                    + columns.fields() + ". Change the columns, or use CSV.");
        }
    }

    @Override
    protected BatchReader decode(Chunks chunks, RowType stored, RowType columns, int batchRows) {
        Lines lines = new Lines(chunks);
        long[] spans = new long[batchRows];
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                if (!lines.fill()) {
                    return null;
                }
                int rows = 0;
                while (rows < batchRows && lines.next()) {
                    if (!lines.isUtf8()) {
                        throw TarnException.invalidData(
                                lines.place() + ", column " + stored.field(0).name() + ": " + Utf8.INVALID);
                    }
                    spans[rows++] = BytesVector.span(lines.start(), lines.end() - lines.start());
                }
                return new Batch(
                        columns,
                        rows,
                        Collections.nCopies(columns.size(), new BytesVector(rows, chunks.text(), spans, null)));
            }

            @Override
            public void close() {
                chunks.close();
            }
        };
    }

    @Override
    protected TextWriter encoder(RowType columns, OutputStream output) {
        TextFormatter formatter = new TextFormatter(columns.typeAt(0));
        return new TextWriter(
                (values, row, text) -> {
                    int start = text.size();
                    if (!values[0].isNull(row)) {
                        formatter.append(values[0], row, text);
                    }
                    endLine(text, start);
                },
                output);
    }
}
