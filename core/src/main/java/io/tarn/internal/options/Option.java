package io.tarn.internal.options;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key with its type, default and meaning.
 *
 * @param defaultText the default as a user would write it; absent if it depends on other things
 * @param expected what a valid value is, to end the sentence "It takes ..."
 * @param parser throws {@link IllegalArgumentException} or {@link ArithmeticException} for a bad value
 */
public record Option<T>(
        String key, @Nullable String defaultText, String description, String expected, Function<String, T> parser) {

    public static Option<String> text(String key, @Nullable String defaultText, String description) {
        return new Option<>(key, defaultText, description, "text", text -> text);
    }

    public static Option<Boolean> flag(String key, boolean byDefault, String description) {
        return new Option<>(key, String.valueOf(byDefault), description, "true or false", OptionValues::flag);
    }

    public static Option<Integer> integer(String key, @Nullable String defaultText, int min, String description) {
        return new Option<>(
                key,
                defaultText,
                description,
                "a whole number from " + min,
                text -> Math.toIntExact(OptionValues.atLeast(min, Long.parseLong(text.strip()))));
    }

    public static Option<Long> count(String key, @Nullable String defaultText, long min, String description) {
        return new Option<>(
                key,
                defaultText,
                description,
                "a whole number from " + min,
                text -> OptionValues.atLeast(min, Long.parseLong(text.strip())));
    }

    /** A number of bytes. */
    public static Option<Long> size(String key, @Nullable String defaultText, String description) {
        return new Option<>(key, defaultText, description, "a size such as 128 mb", OptionValues::sizeBytes);
    }

    public static Option<Duration> duration(String key, @Nullable String defaultText, String description) {
        return new Option<>(key, defaultText, description, "a duration such as 10 s", OptionValues::duration);
    }

    /** One of an enum's constants, spelled in any letter case with hyphens for underscores. */
    public static <E extends Enum<E>> Option<E> choice(String key, E byDefault, String description) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E constant : byDefault.getDeclaringClass().getEnumConstants()) {
            choices.put(OptionValues.spell(constant.name()), constant);
        }
        return new Option<>(
                key,
                OptionValues.spell(byDefault.name()),
                description,
                "one of " + String.join(", ", choices.keySet()),
                text -> OptionValues.oneOf(choices, OptionValues.spell(text.strip())));
    }

    /** The value set, else the default, which this option must have. */
    public T get(Map<String, String> options) {
        return find(options).orElseThrow(() -> new IllegalStateException(key + " has no default"));
    }

    /** The value set, else the default if there is one. */
    public Optional<T> find(Map<String, String> options) {
        String text = options.getOrDefault(key, defaultText);
        return text == null ? Optional.empty() : Optional.of(parse(key, text));
    }

    /** Parses a value that stands under {@code actualKey}, which differs from the key for per-column options. */
    public T parse(String actualKey, String text) {
        return parse("option", actualKey, text);
    }

    /** Parses a value for something that is declared like an option, but that users know by another noun. */
    public T parse(String noun, String actualKey, String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The " + noun + " '" + actualKey + "' cannot be '" + text + "'. It takes " + expected + ".",
                    e);
        }
    }

    /** The names in a list with commas between them, without spaces around them and without blank ones. */
    public static List<String> names(String commaSeparated) {
        return Stream.of(commaSeparated.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Refuses an option for a problem that continues the sentence "The option 'KEY' ...". */
    public static TarnException refusal(String key, String problem) {
        return TarnException.invalidArgument("The option '" + key + "' " + problem);
    }
}
