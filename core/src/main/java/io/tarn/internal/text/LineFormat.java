package io.tarn.internal.text;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.options.Option;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.internal.textform.TextForm;
import io.tarn.storage.ByteRange;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.types.RowType;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A format of format tables with a row on each line, configured by a table's options. */
public abstract class LineFormat implements FileFormat {
    protected final Map<String, String> options;
    protected final LineEnd lineEnd;

    protected LineFormat(Map<String, String> options, Option<LineEnd> lineEnd) {
        this.options = options;
        this.lineEnd = TextOptions.lineEnd(lineEnd, options);
    }

    @Override
    public abstract LineFormat configured(Map<String, String> tableOptions);

    /** Reads some columns of every row in the chunks. */
    protected abstract BatchReader decode(Chunks chunks, RowType stored, RowType columns, int batchRows);

    protected abstract TextWriter encoder(RowType columns, OutputStream output);

    /** The start of the first row at or after a position. */
    protected long rowStart(TextFile file, long position) {
        return file.lineStart(position);
    }

    protected int afterLastRow(byte[] text, int length) {
        return lineEnd.afterLast(text, 0, length, length);
    }

    /** Ends the line that starts at a position of the text, unless a reader would end it earlier. */
    protected final void endLine(TextBuffer text, int start) {
        int end = text.size();
        lineEnd.appendTo(text);
        if (lineEnd.find(text.bytes(), start, text.size()) < end) {
            throw TarnException.invalidData(
                    "Cannot write " + TextForm.quote(text.bytes(), start, end) + " in the format '" + name()
                            + "': it holds the line delimiter. Remove that, or choose another delimiter.");
        }
    }

    @Override
    public final void checkOptions(Map<String, String> tableOptions) {
        configured(tableOptions).suffix();
    }

    @Override
    public final String suffix() {
        return "." + name() + TextOptions.codec(options).suffix();
    }

    @Override
    public final boolean splits(Location file) {
        return lineEnd.isUsual() && StreamCodec.ofFile(file.name()) == StreamCodec.NONE;
    }

    /** Takes the requested columns for all that the file holds. */
    @Override
    public final BatchReader read(InputFile file, ReadRequest request) {
        return read(file, request.columns(), new ByteRange(0, file.sizeBytes()), request);
    }

    @Override
    public final BatchReader read(InputFile file, RowType stored, ByteRange range, ReadRequest request) {
        try {
            checkColumns(stored);
            Chunks chunks = open(TextFile.of(file, lineEnd), range);
            BatchReader rows = ResidualFilter.read(
                    request.columns(),
                    request.filter(),
                    columns -> decode(chunks, stored, columns, request.batchRows()));
            return new BatchReader() {
                @Override
                public @Nullable Batch next() {
                    return rows.next();
                }

                @Override
                public void close() {
                    try (file) {
                        rows.close();
                    }
                }
            };
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private Chunks open(TextFile text, ByteRange range) {
        long from = boundary(text, range.position());
        long to = boundary(text, range.end());
        if (from > to) {
            throw TarnException.invalidData(
                    text.place(to) + ": the quotes from here on do not pair up. Correct the file.");
        }
        text.file().willRead(List.of(new ByteRange(from, to - from)));
        return new Chunks(text, from, to, Chunks.USUAL_BYTES, this::afterLastRow);
    }

    private long boundary(TextFile text, long position) {
        if (position == 0) {
            return 0;
        }
        return position >= text.sizeBytes() || !splits(text.file().location())
                ? text.sizeBytes()
                : rowStart(text, position);
    }

    @Override
    public final FileWriter write(OutputFile output, WriteRequest request) {
        try {
            LineFormat format = configured(request.options());
            checkColumns(request.columns());
            return new TextFileWriter(
                    output,
                    TextOptions.codec(request.options()),
                    request.columns(),
                    stream -> format.encoder(request.columns(), stream));
        } catch (RuntimeException e) {
            output.close();
            throw e;
        }
    }
}
