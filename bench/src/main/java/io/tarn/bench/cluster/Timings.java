package io.tarn.bench.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Times and answers by case and contender. A case whose answers differ stops the benchmark. */
public final class Timings {
    private final Map<String, Map<Contender, List<Double>>> millis = new LinkedHashMap<>();
    private final Map<String, List<String>> answers = new HashMap<>();

    public void add(String name, Contender contender, double time) {
        millis.computeIfAbsent(name, key -> new EnumMap<>(Contender.class))
                .computeIfAbsent(contender, key -> new ArrayList<>())
                .add(time);
    }

    public void check(String name, Contender contender, List<String> rows) {
        List<String> sorted = rows.stream().sorted().toList();
        List<String> first = answers.computeIfAbsent(name, key -> sorted);
        if (rows.isEmpty() || !first.equals(sorted)) {
            throw new IllegalStateException(
                    contender + " gave " + sorted + " for " + name + ", where the first answer was " + first);
        }
    }

    /** Drops the times so far, which were the warm-up's. */
    public void reset() {
        millis.clear();
    }

    public Set<String> cases() {
        return millis.keySet();
    }

    public double median(String name, Contender contender) {
        List<Double> sorted = requireNonNull(requireNonNull(millis.get(name)).get(contender)).stream()
                .sorted()
                .toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
