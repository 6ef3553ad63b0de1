package io.tarn.internal.jsonrows;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.inference.ColumnNotations;
import io.tarn.internal.inference.FileNotations;
import io.tarn.internal.inference.Notation;
import io.tarn.internal.words.ColumnMatch;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Settles how the strings of a JSON file spell dates that are not ISO, by the rules for CSV. */
final class JsonDates {
    private final List<ValueEvidence.Place> places;
    private final FileNotations notations;

    /** @param strings reads the file, if it is called, and passes on the scalars of each place */
    JsonDates(String file, ValueEvidence rows, Set<Notation> chosen, Consumer<ValueEvidence.Visitor> strings) {
        places = rows.places().stream()
                .filter(place -> place.values().mayHoldDates())
                .toList();
        Map<ValueEvidence, ColumnNotations> found = new HashMap<>();
        places.forEach(place -> found.put(place.values(), new ColumnNotations(chosen)));
        if (!places.isEmpty()) {
            strings.accept((values, json) -> {
                ColumnNotations column = found.get(values);
                if (column != null) {
                    column.add(json.data(), json.start(), json.end());
                }
            });
        }
        notations = new FileNotations(
                file,
                "",
                places.stream().map(place -> String.join(".", place.path())).toList(),
                places.stream()
                        .map(place -> requireNonNull(found.get(place.values())))
                        .toList(),
                chosen);
    }

    /** Makes the evidence say dates where the strings are. It refuses those that could mean two things. */
    void settle(Consumer<String> notes) {
        for (int i = 0; i < places.size(); i++) {
            int index = i;
            places.get(i).values().reconsider(plain -> notations.examine(index, plain, notes));
        }
    }

    /**
     * The notation under some fields of a table. Where a map joins several places, the month comes first if it does in
     * one: the others then read the same both ways, or fail.
     */
    Optional<Notation> of(List<String> fields) {
        return IntStream.range(0, places.size())
                .filter(i -> leadsThrough(places.get(i).path(), fields))
                .mapToObj(notations::of)
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder());
    }

    /** A path also has the keys of maps, which are no fields. */
    private static boolean leadsThrough(List<String> path, List<String> fields) {
        int matched = 0;
        for (int i = 0; i < path.size() && matched < fields.size() && (i == 0 || matched > 0); i++) {
            matched += ColumnMatch.fold(path.get(i)).equals(ColumnMatch.fold(fields.get(matched))) ? 1 : 0;
        }
        return matched == fields.size();
    }
}
