package io.tarn.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.data.BytesVector;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.text.TextFile;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the start of a file says about the rest.
 *
 * @param columns the names, each with the type STRING
 * @param end the position of the first row
 */
record CsvHeader(Dialect dialect, RowType columns, long end) {
    static final int MAX_COLUMNS = 10_000;

    private static final int MAX_BYTES = 1 << 20;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final String HEADER_ADVICE =
            "The first line must name every column; remove any title or sep= line above it, and any separator at its end.";

    static CsvHeader read(TextFile file) {
        int start = textStart(file);
        int length = (int) Math.min(file.sizeBytes() - start, MAX_BYTES);
        boolean whole = start + length == file.sizeBytes();
        byte[] sample = Arrays.copyOf(file.read(start, length), length + 1);
        byte separator = Separators.find(sample, length, whole, file.name());
        FieldSplitter fields = new FieldSplitter(
                sample,
                length,
                Dialect.separatedBy(String.valueOf((char) separator)).withSpaces(true));
        fields.skipBlankLines();
        if (!fields.hasMore()) {
            throw TarnException.invalidData(
                    file.name() + " is empty. A CSV file needs a first line that names its columns.");
        }
        long position = (long) start + fields.position();
        Set<String> names = new LinkedHashSet<>();
        boolean spaced = true;
        do {
            spaced &= names.isEmpty() || sample[fields.position()] == ' ';
            String column = String.valueOf(names.size() + 1);
            if (!fields.next()) {
                throw file.malformed(position, column, fields.problem());
            }
            if (names.size() == MAX_COLUMNS || (!whole && !fields.hasMore())) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        file.place(position) + ": the header exceeds the limit of " + MAX_COLUMNS
                                + " columns or 1 MB. Check that this is a CSV file, or split it by columns.");
            }
            String name = nameOf(sample, fields.span(), fields.wasQuoted());
            if (name.isEmpty()) {
                throw file.malformed(position, column, "the column has no name. " + HEADER_ADVICE);
            }
            if (!names.add(name)) {
                throw file.malformed(
                        position, column, "the name '" + name + "' is used twice. Rename one of the columns.");
            }
        } while (!fields.rowEnded());
        List<Field> columns =
                names.stream().map(name -> Field.of(name, DataTypes.STRING)).toList();
        return new CsvHeader(
                Dialect.separatedBy(String.valueOf((char) separator)).withSpaces(spaced && names.size() > 1),
                RowType.of(columns),
                (long) start + fields.position());
    }

    /** Passes a UTF-8 byte-order mark, and refuses what is plainly not UTF-8 text. */
    private static int textStart(TextFile file) {
        int length = (int) Math.min(file.sizeBytes(), 4);
        byte[] first = Arrays.copyOf(file.read(0, length), 4);
        for (int i = 0; i < length; i++) {
            if (first[i] == 0 || first[i] == (byte) 0xFF) {
                throw TarnException.invalidData(
                        file.name()
                                + " is not UTF-8 text; it looks like UTF-16 or binary data. Save it as CSV in UTF-8, or convert it with iconv.");
            }
        }
        int mark = BYTE_ORDER_MARK.length;
        return Arrays.equals(first, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
    }

    private static String nameOf(byte[] text, long span, boolean quoted) {
        String name = new String(text, BytesVector.startOf(span), BytesVector.lengthOf(span), UTF_8);
        return quoted ? name : name.strip();
    }
}
