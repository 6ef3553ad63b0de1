package io.tarn.internal.csv;

import io.tarn.internal.inference.Notation;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a user says about a file to load. Whatever is absent is found out. */
public record CsvHints(
        Optional<String> separator,
        Optional<Integer> skipRows,
        Optional<Integer> skipUnits,
        Optional<Integer> skipFooter,
        List<String> header,
        Set<Notation> notations,
        Sniffer sniffer) {
    public static final CsvHints NONE = new CsvHints(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            Set.of(),
            sample -> Optional.empty());

    /** With a separator, unless the user gave one. */
    CsvHints orSeparator(String found) {
        return new CsvHints(
                Optional.of(separator.orElse(found)), skipRows, skipUnits, skipFooter, header, notations, sniffer);
    }

    /** Guesses the dialect of a file whose rows do not plainly show it. */
    public interface Sniffer {
        Optional<Dialect> sniff(byte[] sample);
    }
}
