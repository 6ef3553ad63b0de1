package io.tarn.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.internal.csv.CsvHints;
import io.tarn.internal.inference.Notation;
import io.tarn.internal.options.Option;
import io.tarn.storage.Location;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files of a load, and how to read them.
 *
 * @param names paths or URIs of files or folders, patterns with {@code *}, {@code ?}, {@code [ab]}, <code>{a,b}</code>
 *     and {@code **}, or {@code -} for standard input
 * @param storageOptions a catalog's options, for files that are not local
 * @param hints what cannot be found out, under the names of the flags of {@code tarn load}: {@code format}, {@code
 *     encoding}, {@code separator}, {@code header}, {@code skip-rows}, {@code skip-units}, {@code skip-footer}, {@code date-order} and
 *     {@code decimal-mark}
 */
public record LoadInput(
        List<String> names,
        Map<String, String> storageOptions,
        Map<String, String> hints,
        InputStream standardInput,
        CsvHints.Sniffer sniffer) {
    private enum DateOrder {
        DMY,
        MDY
    }

    private enum DecimalMark {
        POINT,
        COMMA
    }

    private static final Set<String> HINTS = Set.of(
            "format",
            "encoding",
            "separator",
            "header",
            "skip-rows",
            "skip-units",
            "skip-footer",
            "date-order",
            "decimal-mark");

    public LoadInput {
        names = List.copyOf(names);
        storageOptions = Map.copyOf(storageOptions);
        hints = Map.copyOf(hints);
        if (names.isEmpty()) {
            throw TarnException.invalidArgument("There is no file to load. Name at least one.");
        }
        for (String hint : hints.keySet()) {
            if (!HINTS.contains(hint)) {
                throw TarnException.invalidArgument(
                        "There is no hint '" + hint + "'." + Suggestions.hint(hint, List.copyOf(HINTS)));
            }
        }
    }

    public static LoadInput of(String... names) {
        return new LoadInput(List.of(names), Map.of(), Map.of(), System.in, CsvHints.NONE.sniffer());
    }

    public LoadInput withStorageOptions(Map<String, String> catalogOptions) {
        return new LoadInput(names, catalogOptions, hints, standardInput, sniffer);
    }

    public LoadInput withHints(Map<String, String> given) {
        return new LoadInput(names, storageOptions, given, standardInput, sniffer);
    }

    Optional<FileKind> format() {
        return find(Option.choice("format", FileKind.CSV, ""));
    }

    Charset encoding() {
        return find(new Option<>("encoding", null, "", "a name such as windows-1252 or UTF-16", Charset::forName))
                .orElse(UTF_8);
    }

    CsvHints csvHints() {
        Set<Notation> notations = new HashSet<>();
        find(Option.choice("date-order", DateOrder.DMY, ""))
                .ifPresent(order -> notations.add(order == DateOrder.DMY ? Notation.DAY_FIRST : Notation.MONTH_FIRST));
        find(Option.choice("decimal-mark", DecimalMark.POINT, ""))
                .ifPresent(mark ->
                        notations.add(mark == DecimalMark.POINT ? Notation.DECIMAL_POINT : Notation.DECIMAL_COMMA));
        return new CsvHints(
                find(new Option<>("separator", null, "", "one character, or tab", LoadInput::separator)),
                find(Option.integer("skip-rows", null, 0, "")),
                find(Option.integer("skip-units", null, 0, "")),
                find(Option.integer("skip-footer", null, 0, "")),
                find(Option.text("header", null, ""))
                        .map(text -> Stream.of(text.split(",", -1))
                                .map(String::strip)
                                .toList())
                        .orElse(List.of()),
                notations,
                sniffer);
    }

    private static String separator(String text) {
        if (text.equals("tab") || text.equals("\\t")) {
            return "\t";
        }
        if (text.length() != 1 || "\"\r\n".contains(text)) {
            throw new IllegalArgumentException();
        }
        return text;
    }

    private <T> Optional<T> find(Option<T> hint) {
        return Optional.ofNullable(hints.get(hint.key())).map(text -> hint.parse("flag", "--" + hint.key(), text));
    }

    /** The options may hold secrets. */
    @Override
    public String toString() {
        return names.stream().map(Location::new).toList().toString();
    }
}
