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
        return nearest(name, candidates, name.length() < 5 ? 1 : 2);
    }

    /** As {@link #nearest}, but sure enough to refuse a name that may be free: two edits turn a short word into another. */
    public static Optional<String> slipFor(String name, Collection<String> candidates) {
        return nearest(name, candidates, name.length() < 10 ? 1 : 2);
    }

    private static Optional<String> nearest(String name, Collection<String> candidates, int maxEdits) {
        if (name.length() > MAX_NAME_LENGTH) {
            return Optional.empty();
        }
        String best = null;
        int bestDistance = maxEdits + 1;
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

    /** Swapping two neighbours counts as one edit. */
    private static int editDistance(String a, String b) {
        int[] earlier = new int[b.length() + 1];
        int[] last = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] costs = new int[b.length() + 1];
            costs[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = last[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                costs[j] = Math.min(replace, Math.min(last[j], costs[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    costs[j] = Math.min(costs[j], earlier[j - 2] + 1);
                }
            }
            earlier = last;
            last = costs;
        }
        return last[b.length()];
    }
}
