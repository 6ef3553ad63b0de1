package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.JavaSnippet;
import io.tarn.testing.ManualPage;
import io.tarn.testing.ManualPage.Example;
import io.tarn.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows each page of the manual from top to bottom, in an emptied working directory. What a page takes for granted is
 * in {@code before-the-manual.md}. Of a shell's lines only those that start with {@code tarn} count, and one that needs
 * another host is parsed but not run. Profiles are only parsed.
 */
final class ManualReader implements AutoCloseable {
    /** Their SQL and Java are an engine's. */
    private static final Set<String> ENGINE_PAGES = Set.of("docs/flink.md", "docs/spark.md", "docs/pvfs.md");

    private static final String USUAL_SERVER = "http://127.0.0.1:10000";
    private static final Pattern ELSEWHERE = Pattern.compile("(?<!pvfs)://");
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("s3://|(?<=[ '\"=:])/(?=[a-z])");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(#.*)|\\S+");
    private static final Path HOME = Path.of("").toAbsolutePath();

    /** A page's Java may use {@code catalog}, and {@code table} for shop.orders. */
    private static final String PROGRAM = """
            import io.tarn.*; import io.tarn.catalog.*; import io.tarn.data.*; import io.tarn.operation.*;
            import io.tarn.predicate.*; import io.tarn.schema.*; import io.tarn.table.*; import io.tarn.types.*;
            import io.tarn.snapshot.*; import java.nio.file.*; import java.util.*;

            public class Snippet implements java.util.concurrent.Callable<Void> {
                Catalog catalog = Tarn.catalog(Map.of("warehouse", "warehouse"));
                Table table = catalog.listDatabases().contains("shop") ? catalog.table("shop.orders") : null;

                public Void call() throws Exception {
                    try (Catalog opened = catalog) {
                        %s
                    }
                    return null;
                }
            }
            """;

    /** An empty $TARN_WAREHOUSE leaves the default. */
    private final TarnRunner tarn = new TarnRunner(Path.of(""), Map.of("HOME", HOME.toString()));

    private Thread server;
    private String address;
    private int commands;

    public static void main(String[] arguments) throws Exception {
        assertThat(HOME).isEmptyDirectory();
        ManualPage given = ManualPage.read("cli/src/test/resources/before-the-manual.md");
        int failures = 0;
        for (ManualPage page : ManualPage.all()) {
            List<Example> examples = ENGINE_PAGES.contains(page.name())
                    ? page.examples("sh")
                    : page.examples("sh", "sql", "java", "ini");
            if (examples.isEmpty()) {
                continue;
            }
            try (ManualReader reader = new ManualReader()) {
                for (String section : given.text().split("\n## ", -1)) {
                    String pages = "## " + section.lines().findFirst().orElse("") + " ";
                    if (pages.contains(" " + Path.of(page.name()).getFileName() + " ")) {
                        reader.follow(new ManualPage(given.name(), section).examples("sh", "sql", "java"));
                    }
                }
                reader.commands = 0;
                reader.follow(examples);
                System.out.println(page + ": ran " + reader.commands);
            } catch (Exception | AssertionError failure) {
                System.out.println(page + ": " + failure);
                failures++;
            }
        }
        System.exit(failures);
    }

    private ManualReader() throws IOException {
        Files.createSymbolicLink(
                HOME.resolve("examples"), SharedData.projectRoot().resolve("examples"));
    }

    /** Blocks of Java build on each other, so they run as one program, in the place of the first. */
    private void follow(List<Example> examples) throws Exception {
        List<Example> java = examples.stream()
                .filter(example -> example.language().equals("java"))
                .toList();
        for (Example example : examples) {
            StringBuilder printed = new StringBuilder();
            if (example.language().equals("sql")) {
                printed.append(run(List.of("sql", localised(example.code()))));
            } else if (example.language().equals("sh")) {
                for (String line : example.code().replace("\\\n", " ").split("\n", -1)) {
                    if (line.matches(" *(\\./)?tarn .*")) {
                        printed.append(run(arguments(localised(line))));
                    }
                }
            } else if (example.language().equals("ini")) {
                assertThat(Profiles.of(HOME, example.code().getBytes(UTF_8)).byName())
                        .isNotEmpty();
            } else if (example.equals(java.get(0))) {
                String code = localised(
                        String.join("", java.stream().map(Example::code).toList()));
                assertThat(code).doesNotContainPattern(ELSEWHERE);
                commands++;
                JavaSnippet.run(PROGRAM.formatted(code), HOME.resolve("classes"));
            }
            assertThat(printed.toString().replaceAll("(?m) +$", ""))
                    .as(example.code())
                    .contains(example.output());
        }
    }

    /** Moves buckets and absolute paths into the working directory, and the examples' moment to the present. */
    private static String localised(String code) {
        String now = LocalDateTime.now(ZoneId.systemDefault())
                .plusSeconds(1)
                .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss"));
        return ABSOLUTE_PATH
                .matcher(code)
                .replaceAll(Matcher.quoteReplacement(HOME + "/"))
                .replace("2024-06-30 23:59:59", now);
    }

    private static List<String> arguments(String line) {
        return WORD.matcher(line)
                .results()
                .skip(1)
                .filter(word -> word.group(3) == null)
                .map(word -> Objects.toString(word.group(1), Objects.toString(word.group(2), word.group())))
                .toList();
    }

    private String run(List<String> written) throws Exception {
        String line = String.join(" ", written);
        if (ELSEWHERE
                .matcher(server == null ? line : line.replace(USUAL_SERVER, ""))
                .find()) {
            Commands.declare(new TarnCommand(Console.system()), written).parseArgs(written.toArray(String[]::new));
            return "";
        }
        commands++;
        List<String> words = new ArrayList<>(written);
        if (server != null) {
            words.replaceAll(word -> word.replace(USUAL_SERVER, address));
        } else {
            assertThat(words).as("commands that need tarn serve first").doesNotContain("admin", "fs");
        }
        if (words.contains("serve")) {
            serve(words);
            return "";
        }
        if (words.contains("tail") && !words.contains("--no-follow")) {
            words.add("--no-follow");
        }
        TarnRunner.Outcome outcome = tarn.run(words.toArray());
        assertThat(outcome.exitCode()).as("tarn %s%n%s", line, outcome.err()).isZero();
        return outcome.out() + outcome.err();
    }

    private void serve(List<String> words) throws IOException, InterruptedException {
        assertThat(server).as("an earlier server").isNull();
        words.add("--port=0");
        CompletableFuture<TarnRunner.Outcome> ended = new CompletableFuture<>();
        server = new Thread(() -> ended.complete(tarn.run(words.toArray())));
        server.start();
        Path file = HOME.resolve(ServeCommand.DEFAULT_DATA).resolve("address");
        while (!Files.exists(file) || server.getState() != Thread.State.WAITING) {
            server.join(10);
            assertThat(ended).isNotDone();
        }
        address = Files.readString(file).strip();
    }

    @Override
    public void close() throws IOException {
        if (server != null) {
            server.interrupt();
            try {
                server.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        try (Stream<Path> files = Files.list(HOME)) {
            files.forEach(file -> new LocalStorage().deleteDirectory(Location.of(file)));
        }
    }
}
