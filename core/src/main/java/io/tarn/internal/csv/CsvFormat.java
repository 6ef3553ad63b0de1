package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BatchReader;
import io.tarn.data.BytesVector;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.LineFormat;
import io.tarn.internal.text.TextFile;
import io.tarn.internal.text.TextOptions;
import io.tarn.internal.text.TextOptions.CsvMode;
import io.tarn.internal.text.TextWriter;
import io.tarn.internal.textform.Spelling;
import io.tarn.internal.textform.TextParser;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;

/** CSV as format tables keep it. Columns go by position. */
public final class CsvFormat extends LineFormat {
    private final Dialect dialect;
    private final RowBoundaries boundaries;
    private final String nullText;
    private final boolean hasHeader;
    private final boolean multiline;
    private final CsvMode mode;

    public CsvFormat(Map<String, String> options) {
        super(options, TextOptions.CSV_LINE_END);
        dialect = new Dialect(
                TextOptions.get(TextOptions.CSV_SEPARATOR, options),
                TextOptions.get(TextOptions.CSV_QUOTE, options),
                TextOptions.get(TextOptions.CSV_ESCAPE, options),
                lineEnd,
                false);
        boundaries = new RowBoundaries(dialect);
        nullText = TextOptions.find(TextOptions.CSV_NULL, options).orElse("");
        hasHeader = TextOptions.get(TextOptions.CSV_HEADER, options);
        multiline = TextOptions.CSV_MULTILINE.get(options);
        mode = TextOptions.get(TextOptions.CSV_MODE, options);
        checkDistinct();
    }

    private void checkDistinct() {
        byte[] marks = {dialect.separatorBytes()[0], lineEnd.start(), lineEnd.otherStart()};
        boolean clash = marks[0] == marks[1] || marks[0] == marks[2];
        for (byte mark : marks) {
            clash |= mark == dialect.quote() || mark == dialect.escape();
        }
        if (clash) {
            throw TarnException.invalidArgument(
                    "The field delimiter, line delimiter, quote and escape character of CSV must differ. Change one of those options.");
        }
        byte[] literal = nullText.getBytes(UTF_8);
        FieldSplitter fields = new FieldSplitter(literal, literal.length, dialect);
        if (!fields.next() || fields.wasQuoted() || BytesVector.lengthOf(fields.span()) < literal.length) {
            throw TarnException.invalidArgument(
                    "The option 'csv.null-literal' cannot be '" + nullText + "'. It takes text that needs no quotes.");
        }
    }

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public LineFormat configured(Map<String, String> tableOptions) {
        return new CsvFormat(tableOptions);
    }

    @Override
    public Optional<String> objectionTo(Field column) {
        return column.type() instanceof ScalarType ? Optional.empty() : Optional.of("CSV has no nested values");
    }

    /** A lenient mode passes over the faults that would expose a wrong guess. */
    @Override
    protected long rowStart(TextFile file, long position) {
        return mode == CsvMode.FAILFAST
                ? boundaries.findNearby(file, position)
                : boundaries.findFromStart(file, position);
    }

    @Override
    protected int afterLastRow(byte[] text, int length) {
        return boundaries.afterLastRow(text, length);
    }

    @Override
    protected BatchReader decode(Chunks chunks, RowType stored, RowType columns, int batchRows) {
        // Which rows exist must not depend on the columns that a query happens to read.
        RowType parsed = mode == CsvMode.DROPMALFORMED ? stored : stored.select(columns.names());
        CsvLayout layout =
                new CsvLayout(dialect, stored.names(), nullText, false, hasHeader, mode, "remove any footer lines");
        Spelling spelling = Spelling.ofFormatTables();
        CsvReader reader = new CsvReader(
                new CellReader(chunks, layout, parsed.names(), batchRows, EmptyRows.kept()),
                parsed,
                mode,
                i -> TextParser.of(parsed.typeAt(i), spelling));
        int[] wanted = parsed.indexesOf(columns.names());
        BatchCast notNull = BatchCast.byPosition(reader.type().select(wanted), columns);
        return reader.map(batch -> notNull.apply(batch.select(wanted), reader::placeOfRow));
    }

    @Override
    protected TextWriter encoder(RowType columns, OutputStream output) {
        CsvWriter writer = new CsvWriter(
                new RowEncoder(
                        columns,
                        dialect,
                        Spelling.ofFormatTables(),
                        nullText,
                        multiline ? RowEncoder.Guard.NONE : RowEncoder.Guard.LINE_BREAKS),
                output);
        if (hasHeader) {
            writer.writeHeader();
        }
        return writer;
    }
}
