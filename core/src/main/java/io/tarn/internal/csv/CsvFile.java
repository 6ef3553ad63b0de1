package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.inference.ColumnEvidence;
import io.tarn.internal.inference.ColumnNotations;
import io.tarn.internal.inference.FileNotations;
import io.tarn.internal.inference.LoadedCellParser;
import io.tarn.internal.inference.Notation;
import io.tarn.internal.text.ChunkedFile;
import io.tarn.internal.text.Chunks;
import io.tarn.internal.text.TextFile;
import io.tarn.internal.text.TextOptions;
import io.tarn.storage.InputFile;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV file to load, cut into chunks of whole rows that can be read on any thread. */
public final class CsvFile {
    private static final int CHUNK_BYTES_PER_COLUMN = 256;

    private final TextFile text;
    private final CsvHints hints;
    private final CsvHeader header;
    private final RowType columns;
    private final ChunkedFile chunks;
    private final boolean isAllQuoted;
    private @Nullable FileNotations notations;

    CsvFile(InputFile file, String name, CsvHints hints, IntUnaryOperator chunkBytesForColumns) {
        this.text = TextFile.plain(file, name);
        this.hints = hints;
        this.header = CsvHeader.read(text, hints);
        this.columns = RowType.of(header.names().stream()
                .filter(column -> !column.isEmpty())
                .map(column -> Field.of(column, DataTypes.STRING))
                .toList());
        ChunkedFile all = ChunkedFile.cut(
                text,
                header.end(),
                text.sizeBytes(),
                chunkBytesForColumns.applyAsInt(columns.size()),
                new RowBoundaries(header.dialect()));
        this.chunks = CsvFooter.cutOff(text, header.dialect(), all, hints.skipFooter());
        this.isAllQuoted = header.quoted() && quotesEveryField();
    }

    /**
     * Reads the header and finds the chunks. The caller closes the file.
     *
     * @param name what errors call the file
     */
    public static CsvFile open(InputFile file, String name, CsvHints hints) {
        return new CsvFile(
                file, name, hints, columns -> Math.max(Chunks.USUAL_BYTES, columns * CHUNK_BYTES_PER_COLUMN));
    }

    /** The columns of the header, all of type STRING. */
    public RowType columns() {
        return columns;
    }

    /** How many rows above the header were taken for a title. */
    public int titleRows() {
        return header.titleRows();
    }

    public int chunkCount() {
        return chunks.count();
    }

    public long chunkBytes(int chunk) {
        return chunks.sizeOf(chunk);
    }

    /**
     * Reads the chunks from {@code from} up to {@code to}.
     *
     * @param types one for each column of the header, by position. Text columns are not held to their length.
     */
    public CsvReader read(List<DataType> types, int from, int to, EmptyRows emptyRows) {
        RowType typed = RowType.of(IntStream.range(0, types.size())
                .mapToObj(
                        i -> columns.field(i).withType(types.get(i).kind().isText() ? DataTypes.STRING : types.get(i)))
                .toList());
        refuseUnits(column -> typed.fields().stream()
                .anyMatch(field ->
                        field.name().equals(column) && !field.type().kind().isText()));
        return new CsvReader(
                cells(from, to, emptyRows),
                typed,
                TextOptions.CsvMode.FAILFAST,
                i -> new LoadedCellParser(types.get(i), () -> notations().toParse(i, types), doubtsPoints()));
    }

    /**
     * Finds from every cell, on all cores, what each column can be.
     *
     * @param progress told, from any thread, each further number of bytes that were read
     * @param notes told of columns that are not spelled plainly
     */
    public List<ColumnEvidence> examine(LongConsumer progress, Consumer<String> notes) {
        refuseUnits(column -> true);
        if (header.mayBeData()) {
            notes.accept(
                    text.name()
                            + ": took the first line for the header, though it is like the rows below. If it is data, name the columns with --header.");
        }
        List<ColumnEvidence> found = newEvidence();
        chunks.inParallel(
                progress,
                this::examine,
                part -> IntStream.range(0, found.size())
                        .forEach(i -> found.get(i).add(part.get(i))));
        for (int i = 0; i < found.size(); i++) {
            ColumnEvidence plain = found.get(i);
            if (plain.firstMisfit().filter(Notation::anyReads).isPresent()
                    || (doubtsPoints() && plain.mayGroupThousands())) {
                found.set(i, notations().examine(i, plain, notes));
            }
        }
        return found;
    }

    private List<ColumnEvidence> examine(int from, int to) {
        List<ColumnEvidence> evidence = newEvidence();
        cells(from, to, EmptyRows.skipped()).drainTo(batch -> {
            for (int i = 0; i < evidence.size(); i++) {
                evidence.get(i)
                        .add((BytesVector) batch.column(i), header.dialect().quote());
            }
        });
        return evidence;
    }

    private List<ColumnEvidence> newEvidence() {
        return Stream.generate(ColumnEvidence::new)
                .limit(columns.size())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void refuseUnits(Predicate<String> isTyped) {
        if (header.units()
                .filter(units -> units.columns().stream().anyMatch(isTyped))
                .isPresent()) {
            throw header.units().orElseThrow().refusal(text);
        }
    }

    /** Such a file has no way to write NULL but {@code ""}. Most others show a bare field in their first row. */
    private boolean quotesEveryField() {
        List<String> names = header.names();
        try (Chunks all = chunks.open(0, chunks.count())) {
            while (all.next()) {
                FieldSplitter fields = new FieldSplitter(all.text(), all.length(), header.dialect());
                for (fields.skipBlankLines(); fields.hasMore(); fields.skipBlankLines()) {
                    int field = 0;
                    do {
                        if (!fields.next()
                                || (!fields.wasQuoted()
                                        && field < names.size()
                                        && !names.get(field).isEmpty())) {
                            return false;
                        }
                        field++;
                    } while (!fields.rowEnded());
                }
            }
        }
        return true;
    }

    private boolean doubtsPoints() {
        return hints.notations().contains(Notation.DECIMAL_COMMA)
                || (!separator().equals(",") && !hints.notations().contains(Notation.DECIMAL_POINT));
    }

    private synchronized FileNotations notations() {
        if (notations == null) {
            List<ColumnNotations> found = Stream.generate(() -> new ColumnNotations(hints.notations()))
                    .limit(columns.size())
                    .toList();
            cells(0, chunkCount(), EmptyRows.skipped())
                    .drainTo(batch -> Workers.shared()
                            .forEach(found.size(), i -> found.get(i).add((BytesVector) batch.column(i))));
            notations = new FileNotations(text.name(), separator(), columns.names(), found, hints.notations());
        }
        return notations;
    }

    CellReader cells(int from, int to, EmptyRows emptyRows) {
        CsvLayout layout = new CsvLayout(
                header.dialect(),
                header.names(),
                "",
                isAllQuoted,
                false,
                TextOptions.CsvMode.FAILFAST,
                "leave out any footer with --skip-footer");
        return new CellReader(chunks.open(from, to), layout, columns.names(), Batch.DEFAULT_ROWS, emptyRows);
    }

    private String separator() {
        return header.dialect().separator();
    }
}
