package io.tarn.internal.schema;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.options.Option;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The options that Paimon knows. Tarn may not read them, but a bad value would make the table useless to Paimon. */
final class PaimonOptions {
    private static final Properties KINDS = load();

    private PaimonOptions() {}

    static Set<String> keys() {
        return new TreeSet<>(KINDS.stringPropertyNames());
    }

    static @Nullable Option<?> find(String key) {
        String kind = KINDS.getProperty(key);
        if (kind == null) {
            return null;
        }
        return switch (kind) {
            case "text" -> Option.text(key, null, "");
            case "flag" -> Option.flag(key, false, "");
            case "size" -> Option.size(key, null, "");
            case "duration" -> Option.duration(key, null, "");
            case "int" -> new Option<>(key, null, "", "a whole number", text -> Integer.valueOf(text.strip()));
            case "whole" -> new Option<>(key, null, "", "a whole number", text -> Long.valueOf(text.strip()));
            case "decimal" -> new Option<>(key, null, "", "a number", Double::valueOf);
            default -> choice(key, List.of(kind.split("\\|", -1)));
        };
    }

    private static Option<String> choice(String key, List<String> choices) {
        return new Option<>(key, null, "", "one of " + String.join(", ", choices), text -> {
            if (!choices.contains(text.toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException();
            }
            return text;
        });
    }

    private static Properties load() {
        try (InputStream list = requireNonNull(PaimonOptions.class.getResourceAsStream("paimon-options.properties"))) {
            Properties kinds = new Properties();
            kinds.load(list);
            return kinds;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
