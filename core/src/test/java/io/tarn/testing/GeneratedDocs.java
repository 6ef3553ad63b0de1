package io.tarn.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.options.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Collectors;

/** Pages of the manual that are generated from definitions. Run the tests with -Dtarn.docs=update to rewrite them. */
public final class GeneratedDocs {
    private GeneratedDocs() {}

    public static void assertCurrent(String page, String expected) throws IOException {
        Path file = SharedData.projectRoot().resolve("docs").resolve(page);
        if ("update".equals(System.getProperty("tarn.docs"))) {
            Files.writeString(file, expected);
        }
        assertThat(file)
                .as("docs/%s is stale; run the tests with -Dtarn.docs=update", page)
                .content(UTF_8)
                .isEqualTo(expected);
    }

    public static String tableOf(Collection<? extends Option<?>> options) {
        String rows = options.stream()
                .sorted(Comparator.comparing(Option::key))
                .map(option -> "| `%s` | %s | %s | %s |\n"
                        .formatted(
                                option.key(),
                                option.defaultText() == null
                                                || option.defaultText().isEmpty()
                                        ? ""
                                        : "`" + option.defaultText() + "`",
                                option.expected(),
                                option.description()))
                .collect(Collectors.joining());
        return "| Option | Default | Takes | Meaning |\n|---|---|---|---|\n" + rows;
    }
}
