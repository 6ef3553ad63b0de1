package io.tarn.internal.schema;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the options that a user gives. Keys that nobody knows are kept, since engines store their own there. */
public final class OptionCheck {
    private OptionCheck() {}

    /** Refuses a bad value for a declared option or one of Paimon's, and a key that looks like a slip for one. */
    public static void check(Map<String, String> options, List<Option<?>> declared) {
        Map<String, Option<?>> byKey = new LinkedHashMap<>();
        for (Option<?> option : declared) {
            byKey.put(option.key(), option);
        }
        for (Map.Entry<String, String> given : options.entrySet()) {
            String key = given.getKey();
            Option<?> option = byKey.containsKey(key) ? byKey.get(key) : PaimonOptions.find(key);
            if (option != null) {
                option.parse(key, given.getValue());
            } else {
                refuseNearMiss(key, byKey.keySet());
            }
        }
    }

    private static void refuseNearMiss(String key, Set<String> declared) {
        List<String> known = new ArrayList<>(declared);
        known.addAll(PaimonOptions.keys());
        String bare = withoutSeparators(key);
        Optional<String> meant = known.stream()
                .filter(candidate -> withoutSeparators(candidate).equals(bare))
                .findFirst()
                .or(() -> Suggestions.slipFor(key, known));
        if (meant.isPresent()) {
            throw TarnException.invalidArgument(
                    "There is no option '" + key + "'. Did you mean '" + meant.get() + "'?");
        }
    }

    private static String withoutSeparators(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }
}
