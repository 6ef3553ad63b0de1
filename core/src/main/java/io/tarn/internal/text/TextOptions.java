package io.tarn.internal.text;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.codec.StreamCodec;
import io.tarn.internal.options.Option;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options of format tables in CSV, JSON and text. */
public final class TextOptions {
    /** What becomes of a malformed row of CSV. */
    public enum CsvMode {
        FAILFAST,
        PERMISSIVE,
        DROPMALFORMED
    }

    public enum NullKeyMode {
        FAIL,
        DROP,
        LITERAL
    }

    public static final Option<String> CSV_SEPARATOR = new Option<>(
            "csv.field-delimiter",
            ",",
            "The character between fields. Also `field-delimiter`, `delimiter`, `sep` or `seq`.",
            "one character",
            TextOptions::character);
    public static final Option<LineEnd> CSV_LINE_END = lineEnd("csv");
    public static final Option<Byte> CSV_QUOTE =
            ascii("csv.quote-character", "\"", "The character around a field. Also `quote`.");
    public static final Option<Byte> CSV_ESCAPE = ascii(
            "csv.escape-character", "\\", "The character before a quote in a value, and before itself. Also `escape`.");
    public static final Option<Boolean> CSV_HEADER = Option.flag(
            "csv.include-header", false, "Whether each file starts with a header, which readers skip. Also `header`.");
    public static final Option<String> CSV_NULL = Option.text(
            "csv.null-literal", null, "The unquoted text that means NULL, if not an empty field. Also `nullvalue`.");
    public static final Option<CsvMode> CSV_MODE = Option.choice(
            "csv.mode",
            CsvMode.FAILFAST,
            "A bad cell is an error (failfast), is NULL (permissive, Paimon's default) or drops its row (dropmalformed). Also `mode`.");
    public static final Option<Boolean> CSV_MULTILINE = Option.flag(
            "tarn.csv.multiline",
            false,
            "Whether a value with a line break may be written. Paimon misreads such files.");
    public static final Option<LineEnd> JSON_LINE_END = lineEnd("json");
    public static final Option<Boolean> JSON_LENIENT = Option.flag(
            "json.ignore-parse-errors",
            false,
            "Whether a malformed line is skipped, and a value that does not fit is NULL.");
    public static final Option<NullKeyMode> JSON_NULL_KEY_MODE = Option.choice(
            "json.map-null-key-mode", NullKeyMode.FAIL, "How a map's NULL key is written: fail, drop or literal.");
    public static final Option<String> JSON_NULL_KEY =
            Option.text("json.map-null-key-literal", "null", "The literal for a map's NULL key.");
    public static final Option<LineEnd> TEXT_LINE_END = lineEnd("text");

    public static final List<Option<?>> ALL = List.of(
            CSV_SEPARATOR,
            CSV_LINE_END,
            CSV_QUOTE,
            CSV_ESCAPE,
            CSV_HEADER,
            CSV_NULL,
            CSV_MODE,
            CSV_MULTILINE,
            JSON_LINE_END,
            JSON_LENIENT,
            JSON_NULL_KEY_MODE,
            JSON_NULL_KEY,
            TEXT_LINE_END);

    private static final Option<StreamCodec> COMPRESSION = Option.choice("file.compression", StreamCodec.NONE, "");

    private static final Map<Option<?>, List<String>> ALIASES = Map.of(
            CSV_SEPARATOR, List.of("field-delimiter", "delimiter", "sep", "seq"),
            CSV_LINE_END, List.of("lineSep"),
            CSV_QUOTE, List.of("quote"),
            CSV_ESCAPE, List.of("escape"),
            CSV_HEADER, List.of("header"),
            CSV_NULL, List.of("nullvalue"),
            CSV_MODE, List.of("mode"),
            JSON_LINE_END, List.of("lineSep"),
            TEXT_LINE_END, List.of("lineSep"),
            COMPRESSION, List.of("format-table.file.compression", "compression"));

    private TextOptions() {}

    /** The value under an option's key, or else under the first of its aliases, or else its default. */
    public static <T> Optional<T> find(Option<T> option, Map<String, String> options) {
        return Stream.concat(Stream.of(option.key()), ALIASES.getOrDefault(option, List.of()).stream())
                .filter(options::containsKey)
                .findFirst()
                .map(key -> option.parse(key, requireNonNull(options.get(key))))
                .or(() -> option.find(options));
    }

    public static <T> T get(Option<T> option, Map<String, String> options) {
        return find(option, options).orElseThrow();
    }

    static StreamCodec codec(Map<String, String> options) {
        return get(COMPRESSION, options);
    }

    static LineEnd lineEnd(Option<LineEnd> option, Map<String, String> options) {
        return find(option, options).orElse(LineEnd.USUAL);
    }

    private static Option<LineEnd> lineEnd(String format) {
        return new Option<>(
                format + ".line-delimiter",
                null,
                "What ends a row, if not a line feed. Also `lineSep`.",
                "one or more characters",
                LineEnd::of);
    }

    private static Option<Byte> ascii(String key, String byDefault, String description) {
        return new Option<>(key, byDefault, description, "one ASCII character", text -> {
            if (character(text).charAt(0) > Byte.MAX_VALUE) {
                throw new IllegalArgumentException();
            }
            return (byte) text.charAt(0);
        });
    }

    private static String character(String text) {
        if (text.length() != 1) {
            throw new IllegalArgumentException();
        }
        return text;
    }
}
