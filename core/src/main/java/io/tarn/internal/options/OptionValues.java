package io.tarn.internal.options;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** The spellings of option values that Paimon accepts. */
final class OptionValues {
    private OptionValues() {}

    static boolean flag(String text) {
        return oneOf(Map.of("true", true, "false", false), text.strip().toLowerCase(Locale.ROOT));
    }

    static long atLeast(long min, long value) {
        if (value < min) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    static <T> T oneOf(Map<String, T> choices, String text) {
        T choice = choices.get(text);
        if (choice == null) {
            throw new IllegalArgumentException();
        }
        return choice;
    }

    static String spell(String constant) {
        return constant.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static long sizeBytes(String text) {
        Quantity size = Quantity.of(text);
        int shift = switch (size.unit()) {
            case "", "b", "bytes" -> 0;
            case "k", "kb", "kibibytes" -> 10;
            case "m", "mb", "mebibytes" -> 20;
            case "g", "gb", "gibibytes" -> 30;
            case "t", "tb", "tebibytes" -> 40;
            default -> throw new IllegalArgumentException();
        };
        return Math.multiplyExact(size.amount(), 1L << shift);
    }

    static Duration duration(String text) {
        Quantity time = Quantity.of(text);
        Duration unit = switch (time.unit()) {
            case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> Duration.ofNanos(1);
            case "µs", "micro", "micros", "microsecond", "microseconds" -> Duration.ofNanos(1000);
            case "", "ms", "milli", "millis", "millisecond", "milliseconds" -> Duration.ofMillis(1);
            case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            default -> throw new IllegalArgumentException();
        };
        return unit.multipliedBy(time.amount());
    }

    private record Quantity(long amount, String unit) {
        static Quantity of(String spelled) {
            String text = spelled.strip().toLowerCase(Locale.ROOT);
            int digits = 0;
            while (digits < text.length() && Character.isDigit(text.charAt(digits))) {
                digits++;
            }
            return new Quantity(
                    Long.parseLong(text.substring(0, digits)),
                    text.substring(digits).strip());
        }
    }
}
