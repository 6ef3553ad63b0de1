package io.tarn.error;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what a mistyped name was probably meant to be. */
public final class Suggestions {
    private static final int MAX_NAME_LENGTH = 256;
    private static final int MAX_LISTED = 12;

    private Suggestions() {}

    /** The candidate within a few edits of {@code name}, ignoring letter case. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        if (name.length() > MAX_NAME_LENGTH) {
            return Optional.empty();
        }
        String best = null;
        int bestDistance = (name.length() < 5 ? 1 : 2) + 1;
        for (String candidate : candidates) {
            int distance = editDistance(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
            if (distance < bestDistance) {
                best = candidate;
                bestDistance = distance;
            }
        }
        return Optional.ofNullable(best);
    }

    /** A sentence that offers the nearest candidate, or else lists some. It starts with a space, or is empty. */
    public static String hint(String name, Collection<String> candidates) {
        Optional<String> nearest = nearest(name, candidates);
        if (nearest.isPresent()) {
            return " Did you mean '" + nearest.get() + "'?";
        }
        if (candidates.isEmpty()) {
            return "";
        }
        String listed = candidates.stream().limit(MAX_LISTED).collect(Collectors.joining(", "));
        return " Choose from: " + listed + (candidates.size() > MAX_LISTED ? ", ..." : ".");
    }

    private static int editDistance(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[b.length()];
    }
}
