package io.tarn.internal.csv;

import io.tarn.data.BytesVector;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.text.ColumnEvidence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Settles how each column of a file spells its numbers or dates, from all of its cells and from the other columns. */
final class FileNotations {
    private final CsvFile file;
    private final Set<Notation> chosen;
    private final List<ColumnNotations> columns = new ArrayList<>();

    /** What the user chose or some column proves. */
    private final Set<Notation> known;

    /** Reads the whole file. */
    FileNotations(CsvFile file, Set<Notation> chosen) {
        this.file = file;
        this.chosen = chosen;
        file.columns().fields().forEach(column -> columns.add(new ColumnNotations(chosen)));
        file.cells(0, file.chunkCount(), EmptyRows.skipped())
                .drainTo(batch -> Workers.shared()
                        .forEach(columns.size(), i -> columns.get(i).add((BytesVector) batch.column(i))));
        known = new HashSet<>(chosen);
        columns.forEach(column -> column.proven().ifPresent(known::add));
    }

    /** None if the column is to be read as it stands. It refuses one that could mean two things. */
    Optional<Notation> of(int index) {
        ColumnNotations column = columns.get(index);
        Set<Notation> possible = column.possible();
        if (possible.isEmpty()) {
            return Optional.empty();
        }
        Notation first = possible.iterator().next();
        if (possible.size() == 1 || column.disputed().isEmpty()) {
            // Points between thousands, without a comma anywhere, are as likely an address or a version.
            return Optional.of(first)
                    .filter(notation -> notation != Notation.DECIMAL_COMMA || known.contains(notation));
        }
        if (known.contains(first) != known.contains(first.rival())) {
            return Optional.of(known.contains(first) ? first : first.rival());
        }
        // Dates with points start with the day, and only files with semicolons put a point between thousands
        // unannounced.
        if (!known.contains(first)
                && (first.isOfNumbers()
                        ? !column.hasComma() && !file.separator().equals(";")
                        : !column.hasSlashOrDash())) {
            return Optional.of(first);
        }
        throw TarnException.invalidData(
                file.name() + ", column " + file.columns().field(index).name() + ": "
                        + column.disputed().orElseThrow()
                        + (first.isOfNumbers()
                                ? " could have a fraction or a separator between thousands. Say which with --decimal-mark point or --decimal-mark comma."
                                : " could start with the day or with the month. Say which with --date-order dmy or --date-order mdy."));
    }

    /** What a new table can make of a column, given what its cells say as they stand. */
    ColumnEvidence examine(int index, ColumnEvidence plain, Consumer<String> notes) {
        Notation notation = of(index).orElse(null);
        if (notation == null) {
            return plain;
        }
        String column = file.name() + ", column " + file.columns().field(index).name();
        ColumnEvidence evidence = columns.get(index).readAs(notation);
        if (notation == Notation.DECIMAL_COMMA && file.separator().equals(",") && !chosen.contains(notation)) {
            if (plain.type().kind().isText()) {
                notes.accept(
                        column
                                + ": kept as text, since its commas may separate items. For numbers, add --decimal-mark comma.");
            }
            return plain;
        }
        if (!evidence.type().equals(plain.type())) {
            notes.accept(column + ": read as " + notation.description() + ".");
        }
        return evidence;
    }
}
