package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.testing.ManualPage;
import io.tarn.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ManualTest {
    /** Examples have relative paths, and only a new process can have another working directory. */
    @Test
    void everyExampleRunsAndPrintsWhatThePageShows(@TempDir Path directory) throws Exception {
        Path log = directory.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-Dtarn.root=" + SharedData.projectRoot(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        ManualReader.class.getName())
                .directory(Files.createDirectory(directory.resolve("home")).toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Process reader = builder.start();
        try {
            boolean hasPassed = reader.waitFor(10, TimeUnit.MINUTES) && reader.exitValue() == 0;
            String report = new String(Files.readAllBytes(log), UTF_8);
            assertThat(hasPassed).as(report).isTrue();
            for (String page : List.of("README.md", "docs/first-table.md", "docs/java-api.md", "docs/server.md")) {
                assertThat(report).containsPattern(page + ": ran [1-9]");
            }
        } finally {
            reader.destroyForcibly();
        }
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        for (ManualPage page : ManualPage.all()) {
            Path file = SharedData.projectRoot().resolve(page.name());
            for (MatchResult link : matches("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)", page.text())) {
                Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
                assertThat(target).as("a link in %s", page).exists();
                if (link.group(2) != null) {
                    assertThat(matches("(?m)^#+ (.+)", Files.readString(target)))
                            .as("the headings for %s in %s", link.group(), page)
                            .map(heading -> heading.group(1)
                                    .toLowerCase(Locale.ROOT)
                                    .replaceAll("[^\\w -]", "")
                                    .replace(' ', '-'))
                            .contains(link.group(2));
                }
            }
        }
    }

    private static List<MatchResult> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }
}
