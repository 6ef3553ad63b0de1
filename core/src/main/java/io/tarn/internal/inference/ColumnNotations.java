package io.tarn.internal.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tarn.data.BytesVector;
import io.tarn.internal.textform.ByteSearch;
import io.tarn.internal.textform.TextForm;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which notations can read the cells of one column so far, and as what. */
public final class ColumnNotations {
    private static final Notation[] ALL = Notation.values();

    /** Those that are still possible. */
    private final Map<Notation, ColumnEvidence> readings = new EnumMap<>(Notation.class);

    /** What each of those makes of the latest cell. */
    private final Map<Notation, String> plain = new EnumMap<>(Notation.class);

    private long readable;
    private int unreadable;
    private boolean hasComma;
    private boolean hasDisputeWithoutPoint;

    /** A cell that two rivals read differently. */
    private @Nullable String disputed;
    /** A cell such as 1.234, which is another number as it stands than with a decimal comma. */
    private @Nullable String grouped;

    public ColumnNotations(Set<Notation> chosen) {
        for (Notation notation : ALL) {
            if (!chosen.contains(notation.rival())) {
                readings.put(notation, new ColumnEvidence());
            }
        }
    }

    public void add(BytesVector cells) {
        for (int row = 0; row < cells.size() && !isPlainlyText(); row++) {
            int start = BytesVector.startOf(cells.spanAt(row));
            int end = start + BytesVector.lengthOf(cells.spanAt(row));
            if (start < end) {
                add(cells.data(), start, end);
            }
        }
    }

    boolean isPlainlyText() {
        return readings.isEmpty() || unreadable >= ColumnEvidence.MAX_MISFITS;
    }

    /** A cell that no notation reads rules none out, so that it alone gets the blame. */
    public void add(byte[] text, int start, int end) {
        if (isPlainlyText()) {
            return;
        }
        plain.clear();
        for (Notation notation : readings.keySet()) {
            String spelled = notation.toPlain(text, start, end);
            if (spelled != null) {
                plain.put(notation, spelled);
            }
        }
        if (plain.isEmpty() && Stream.of(ALL).allMatch(notation -> notation.toPlain(text, start, end) == null)) {
            unreadable++;
            readings.values().forEach(evidence -> evidence.add(text, start, end));
            return;
        }
        readable++;
        readings.keySet().retainAll(plain.keySet());
        readings.forEach((notation, evidence) -> {
            byte[] value = requireNonNull(plain.get(notation)).getBytes(UTF_8);
            evidence.add(value, 0, value.length);
            String other = plain.get(notation.rival());
            if (other != null && !other.equals(plain.get(notation))) {
                disputed = disputed == null ? TextForm.quote(text, start, end) : disputed;
                hasDisputeWithoutPoint |= !hasPointAfterFirstDigits(text, start, end);
            }
        });
        if (grouped == null && plain.containsKey(Notation.DECIMAL_COMMA) && Notation.mayGroup(text, start, end)) {
            grouped = TextForm.quote(text, start, end);
        }
        hasComma |= ByteSearch.find(text, start, end, (byte) ',', (byte) ',') < end;
    }

    private static boolean hasPointAfterFirstDigits(byte[] text, int start, int end) {
        for (int i = start + 1; i < end; i++) {
            if (Character.isDigit(text[i - 1]) && !Character.isDigit(text[i])) {
                return text[i] == '.';
            }
        }
        return false;
    }

    /** A stray value in text proves nothing. */
    Optional<Notation> proven() {
        return suggested().filter(notation -> readable > unreadable);
    }

    /** The one notation that reads the column's values, however few, if its rival cannot. */
    Optional<Notation> suggested() {
        return readings.size() == 1 && hasValues()
                ? readings.keySet().stream()
                        .findFirst()
                        .filter(notation -> notation != Notation.DECIMAL_COMMA || hasComma)
                : Optional.empty();
    }

    Set<Notation> possible() {
        return hasValues() ? readings.keySet() : Set.of();
    }

    private boolean hasValues() {
        return readings.values().stream().anyMatch(ColumnEvidence::hasValue);
    }

    Optional<String> disputed() {
        return Optional.ofNullable(disputed);
    }

    boolean hasComma() {
        return hasComma;
    }

    boolean hasDisputeWithoutPoint() {
        return hasDisputeWithoutPoint;
    }

    Optional<String> grouped() {
        return Optional.ofNullable(grouped).filter(cell -> readings.containsKey(Notation.DECIMAL_COMMA));
    }

    ColumnEvidence readAs(Notation notation) {
        return requireNonNull(readings.get(notation));
    }
}
