package io.tarn.internal.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The function listagg. */
final class TextAccumulator implements Accumulator {
    private final String delimiter;

    /** Present if repeats are left out. */
    private final @Nullable Pattern splitter;

    private final StringBuilder text = new StringBuilder();
    private Set<String> seen = new HashSet<>();
    private boolean isBlank;

    TextAccumulator(ColumnOptions options) {
        delimiter = options.get(ColumnOptions.DELIMITER);
        splitter = options.get(ColumnOptions.DISTINCT)
                ? Pattern.compile(delimiter.isEmpty() ? " " : delimiter, Pattern.LITERAL)
                : null;
    }

    @Override
    public void seed(Object value) {
        String first = (String) value;
        text.setLength(0);
        text.append(first);
        isBlank = first.isBlank();
        if (splitter != null) {
            seen = new HashSet<>(List.of(splitter.split(first, -1)));
        }
    }

    @Override
    public boolean start(Object value) {
        seed(value);
        return !isBlank;
    }

    @Override
    public void add(Object value) {
        String more = (String) value;
        if (more.isBlank()) {
            return;
        }
        if (isBlank) {
            seed(more);
        } else if (splitter == null) {
            text.append(delimiter).append(more);
        } else {
            for (String part : splitter.split(more, -1)) {
                if (!part.isBlank() && seen.add(part)) {
                    text.append(splitter.pattern()).append(part);
                }
            }
        }
    }

    @Override
    public Object result() {
        return text.toString();
    }
}
