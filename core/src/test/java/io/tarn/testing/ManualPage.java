package io.tarn.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A page of the manual, whose examples the tests run.
 *
 * <ul>
 *   <li>An example is a fenced block that names its language.
 *   <li>A block of {@code text} directly after it holds lines that it must print.
 *   <li>{@code <!-- Not run: reason -->} directly before it leaves it out.
 * </ul>
 */
public record ManualPage(String name, String text) {
    private static final Pattern BLOCK = Pattern.compile(
            "(?ms)(<!-- Not run: [^\\n]+ -->\\s+)?^ *```(\\w*)\\n(.*?)^ *```$(?:\\s+```text\\n(.*?)^ *```$)?");

    /** The output is empty if the page shows none. */
    public record Example(String language, String code, String output) {
        /** For SQL in which each statement ends its line. */
        public List<String> statements() {
            return Stream.of(code.split("(?m); *(--.*)?$", -1))
                    .map(String::strip)
                    .filter(statement -> !statement.isEmpty())
                    .toList();
        }
    }

    /** The path starts at the project's root. */
    public static ManualPage read(String path) {
        try {
            return new ManualPage(
                    path, Files.readString(SharedData.projectRoot().resolve(path)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<ManualPage> all() throws IOException {
        try (Stream<Path> files = Files.list(SharedData.projectRoot().resolve("docs"))) {
            return Stream.concat(Stream.of("README.md"), files.map(file -> "docs/" + file.getFileName()))
                    .filter(path -> path.endsWith(".md"))
                    .sorted()
                    .map(ManualPage::read)
                    .toList();
        }
    }

    public List<Example> examples(String... languages) {
        return BLOCK.matcher(text)
                .results()
                .filter(block -> block.group(1) == null && List.of(languages).contains(block.group(2)))
                .map(block -> new Example(block.group(2), block.group(3), Objects.toString(block.group(4), "")))
                .toList();
    }

    /** All examples in a language, as one text. */
    public String code(String language) {
        return String.join("", examples(language).stream().map(Example::code).toList());
    }

    @Override
    public String toString() {
        return name;
    }
}
