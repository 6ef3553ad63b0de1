package io.tarn.internal.csv;

import io.tarn.internal.text.TextWriter;
import io.tarn.internal.textform.Spelling;
import io.tarn.internal.textform.TextBuffer;
import io.tarn.types.RowType;
import java.io.OutputStream;

/** Writes rows as RFC 4180 has them, but ending in a line feed. NULL is an empty field and empty text is {@code ""}. */
public final class CsvWriter extends TextWriter {
    private final RowEncoder encoder;

    public CsvWriter(RowType type, OutputStream output) {
        this(type, ",", RowEncoder.Guard.NONE, output);
    }

    private CsvWriter(RowType type, String separator, RowEncoder.Guard guard, OutputStream output) {
        this(new RowEncoder(type, Dialect.separatedBy(separator), Spelling.PLAIN, "", guard), output);
    }

    CsvWriter(RowEncoder encoder, OutputStream output) {
        super(encoder, output);
        this.encoder = encoder;
    }

    /** Starts a file with its header. A spreadsheet needs a byte-order mark, and must not take text for a formula. */
    public static CsvWriter start(RowType type, String separator, boolean forSpreadsheet, OutputStream output) {
        CsvWriter writer = new CsvWriter(
                type, separator, forSpreadsheet ? RowEncoder.Guard.FORMULAS : RowEncoder.Guard.NONE, output);
        TextBuffer mark = new TextBuffer();
        mark.append(forSpreadsheet ? "\uFEFF" : "");
        writer.write(mark);
        writer.writeHeader();
        return writer;
    }

    public void writeHeader() {
        write(encoder.header());
    }
}
