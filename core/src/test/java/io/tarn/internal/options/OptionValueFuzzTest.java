package io.tarn.internal.options;

import io.tarn.testing.fuzz.TextFuzzTarget;
import java.util.List;

/** An input is the key of an option, a colon, and a value. */
final class OptionValueFuzzTest extends TextFuzzTarget {
    private static final List<Option<?>> OPTIONS = List.of(
            Option.size("size", null, ""),
            Option.duration("time", null, ""),
            Option.flag("flag", false, ""),
            Option.integer("int", null, 0, ""),
            Option.count("long", null, 0, ""));

    @Override
    protected List<String> examples() {
        return List.of(
                "size:128 mb",
                "size:1 tb",
                "size:12",
                "time:7 d",
                "time:30 min",
                "time:500 ms",
                "flag:TRUE",
                "int:5",
                "long:12");
    }

    @Override
    protected void parse(String text) {
        OPTIONS.stream()
                .filter(option -> text.startsWith(option.key() + ":"))
                .forEach(option ->
                        option.parse(option.key(), text.substring(option.key().length() + 1)));
    }
}
