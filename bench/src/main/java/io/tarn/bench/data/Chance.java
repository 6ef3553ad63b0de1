package io.tarn.bench.data;

import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Seeded values with the skew of real data. */
final class Chance {
    private static final String LETTERS = "eeeeetttaaaooiinnsshhrrdlcumwfgypbvk";

    private final SplittableRandom random = new SplittableRandom(1);
    private final String[] words = new String[20_000];

    Chance() {
        for (int rank = 0; rank < words.length; rank++) {
            char[] letters = new char[2 + (int) Math.log1p(rank) / 2 + below(4)];
            for (int i = 0; i < letters.length; i++) {
                letters[i] = LETTERS.charAt(below(LETTERS.length()));
            }
            words[rank] = new String(letters);
        }
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    double fraction() {
        return random.nextDouble();
    }

    /** A rank below {@code bound}, about as likely as its inverse (Zipf's law). */
    int skewed(int bound) {
        return (int) Math.exp(random.nextDouble() * Math.log(bound + 1.0)) - 1;
    }

    /** One of the {@code choices} commonest words. */
    String word(int choices) {
        return words[skewed(choices)];
    }

    String word() {
        return word(words.length);
    }

    String text(int wordCount) {
        StringBuilder text = new StringBuilder(word());
        for (int i = 1; i < wordCount; i++) {
            text.append(' ').append(word());
        }
        return text.toString();
    }

    String uuid() {
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    @Nullable
    Object orNull(int nullPercent, Supplier<?> value) {
        return below(100) < nullPercent ? null : value.get();
    }

    List<Object> list(int maxSize, Supplier<Object> element) {
        return Stream.generate(element).limit(below(maxSize + 1)).toList();
    }
}
