package io.tarn.internal.inference;

import io.tarn.error.TarnException;
import io.tarn.types.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Settles how each column of a file spells its numbers or dates, from all of its cells and from the other columns. */
public final class FileNotations {
    private final String file;
    private final String separator;
    private final List<String> names;
    private final List<ColumnNotations> columns;
    private final Set<Notation> chosen;

    /** What the user chose or some column proves. */
    private final Set<Notation> known;

    /** What some column has a sign of. That settles nothing, but forbids assuming its rival. */
    private final Set<Notation> suggested = new HashSet<>();

    /** @param separator that between the fields of CSV, or else empty */
    public FileNotations(
            String file, String separator, List<String> names, List<ColumnNotations> columns, Set<Notation> chosen) {
        this.file = file;
        this.separator = separator;
        this.names = names;
        this.columns = columns;
        this.chosen = chosen;
        known = new HashSet<>(chosen);
        columns.forEach(column -> column.proven().ifPresent(known::add));
        columns.forEach(column -> column.suggested().ifPresent(suggested::add));
    }

    /** None if the column is to be read as it stands. It refuses one that could mean two things. */
    public Optional<Notation> of(int index) {
        ColumnNotations column = columns.get(index);
        Set<Notation> possible = column.possible();
        if (possible.isEmpty()) {
            return Optional.empty();
        }
        Notation first = possible.iterator().next();
        if (possible.size() == 1 || column.disputed().isEmpty()) {
            // Points between thousands, without a comma anywhere, are as likely an address or a version.
            return Optional.of(first)
                    .filter(notation ->
                            notation != Notation.DECIMAL_COMMA || column.hasComma() || known.contains(notation));
        }
        if (known.contains(first) != known.contains(first.rival())) {
            return Optional.of(known.contains(first) ? first : first.rival());
        }
        // Dates with points start with the day, and only files with semicolons put a point between thousands
        // unannounced.
        if (!known.contains(first)
                && !suggested.contains(first.rival())
                && (first.isOfNumbers()
                        ? !column.hasComma() && !separator.equals(";")
                        : !column.hasDisputeWithoutPoint())) {
            return Optional.of(first);
        }
        throw unclear(index, column.disputed().orElseThrow(), first);
    }

    /**
     * The same, for parsing the columns as some types. Where commas separate, {@code 1.234} is parsed as it stands
     * unasked, so no such cell may stand beside a decimal comma.
     */
    public Optional<Notation> toParse(int index, List<DataType> types) {
        Optional<Notation> notation = of(index);
        if (notation.filter(this::isUnexpected).isPresent()) {
            for (int i = 0; i < types.size(); i++) {
                Optional<String> grouped = columns.get(i).grouped();
                if (types.get(i).kind().isNumber() && grouped.isPresent()) {
                    throw refusal(
                            i,
                            grouped.get()
                                    + " stands beside numbers with a decimal comma. If its point separates thousands, add --decimal-mark comma. Otherwise write all numbers in one way.");
                }
            }
        }
        return notation;
    }

    private boolean isUnexpected(Notation notation) {
        return notation == Notation.DECIMAL_COMMA && separator.equals(",") && !chosen.contains(notation);
    }

    private TarnException unclear(int index, String cell, Notation notation) {
        return refusal(
                index,
                cell
                        + (notation.isOfNumbers()
                                ? " could have a fraction or a separator between thousands. Say which with --decimal-mark point or --decimal-mark comma."
                                : " could start with the day or with the month. Say which with --date-order dmy or --date-order mdy."));
    }

    private TarnException refusal(int index, String problem) {
        return TarnException.invalidData(file + ", column " + names.get(index) + ": " + problem);
    }

    /** What a new table can make of a column, given what its cells say as they stand. */
    public ColumnEvidence examine(int index, ColumnEvidence plain, Consumer<String> notes) {
        Notation notation =
                columns.get(index).isPlainlyText() ? null : of(index).orElse(null);
        if (notation == null) {
            return plain;
        }
        String column = file + ", column " + names.get(index);
        ColumnEvidence evidence = columns.get(index).readAs(notation);
        if (isUnexpected(notation)) {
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
