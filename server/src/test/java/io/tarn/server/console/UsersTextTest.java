package io.tarn.server.console;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import io.tarn.internal.json.Json;
import io.tarn.operation.History;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.table.Table;
import io.tarn.testing.PolicyText;
import io.tarn.testing.Python;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What users wrote stays text, on a page and in a snippet. */
@ExtendWith(Site.Shared.class)
final class UsersTextTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>&amp; #?%'\"";

    private final Site site;

    UsersTextTest(Site site) {
        this.site = site;
    }

    @Test
    void markupIsShownAsText() throws IOException {
        String database = "d" + MARKUP;
        String name = database + ".t" + MARKUP;
        String user = "u" + MARKUP;
        Field column = new Field(Field.NO_ID, "c" + MARKUP, DataTypes.STRING, "about" + MARKUP, null);
        Table table = site.create(
                name, TableDefinition.of(column).withComment("comment" + MARKUP).withOption("note", "option" + MARKUP));
        insert(table, row("cell" + MARKUP));
        History.of(table).createTag("tag<b>");
        site.catalog
                .views()
                .create(
                        new TableName(database, "v"),
                        new View(RowType.of(column), "query" + MARKUP, Map.of(), Map.of(), null));
        Table objects = site.create(database + ".objects", TableDefinition.of().withOption("type", "object-table"));
        Files.writeString(
                Files.createDirectories(Path.of(objects.location().path())).resolve("file" + MARKUP), "");
        site.admin
                .send("POST", "/admin/principals", Json.text(Map.of("name", user)))
                .ok();
        site.filter(name, user, PolicyText.filter(column.name(), "EQUAL", "<b>literal"));

        Visitor visitor = site.visit("/");
        expect(visitor, database);
        expect(visitor.follow(database), "t" + MARKUP, "comment" + MARKUP);
        expect(visitor.follow("t" + MARKUP).follow("Schema"), column.name(), "about" + MARKUP, "option" + MARKUP);
        assertThat(visitor.page.title()).startsWith("t" + MARKUP);
        expect(visitor.follow("Preview"), column.name(), "cell" + MARKUP);
        expect(visitor.follow("Timeline"), "tag<b>");
        expect(visitor.press("Compact"), name);
        expect(visitor.press("Cancel").follow("Access"), user, column.name() + " = '<b>literal'");
        expect(visitor.keys("/").type("Search", "<b>"), name);
        expect(
                visitor.keys("Escape").load("/catalogs/main/databases/" + Site.encoded(database) + "/views/v"),
                "query" + MARKUP);
        expect(visitor.load(Site.page(database + ".objects")), "file" + MARKUP);
        expect(visitor.load(Site.page(database + ".missing" + MARKUP)), "missing" + MARKUP);
        expect(visitor.follow("Principals"), user);
        expect(visitor.follow("Audit log"), user);
    }

    private static void expect(Visitor visitor, String... texts) {
        assertThat(visitor.text()).contains(texts);
        assertThat(visitor.page.locator("b, img[onerror]").count()).isZero();
    }

    @Test
    void snippetsQuoteNamesForTheirLanguageAndHoldNoToken(@TempDir Path directory)
            throws IOException, InterruptedException {
        insert(site.create("it's.a `b` \"c\"; d.é", keyValue()), row(1, "found"));
        Visitor visitor = site.visit(Site.page("it's.a `b` \"c\"; d.é") + "/connect");
        assertThat(visitor.page.content()).doesNotContain(TestServer.ADMIN_TOKEN);
        String from = "`it's`.`a ``b`` \"c\"; d.é` LIMIT 10";

        assertThat(wordsOf(snippet(visitor, "Command line"), directory))
                .contains("uri=" + site.server.uri(), "warehouse=main")
                .endsWith("sql", "SELECT * FROM " + from);
        assertThat(wordsOf(snippet(visitor, "Spark"), directory))
                .startsWith("spark-sql", "--jars")
                .contains("spark.sql.catalog.tarn=io.tarn.spark.TarnCatalog")
                .endsWith("-e", "SELECT * FROM `tarn`." + from);
        assertThat(snippet(visitor, "Flink"))
                .contains("'uri' = '" + site.server.uri() + "'")
                .endsWith("SELECT * FROM `tarn`." + from + ";");
        Path token = Files.writeString(directory.resolve("token"), TestServer.ADMIN_TOKEN + "\n");
        Path script = Files.writeString(
                directory.resolve("snippet.py"),
                snippet(visitor, "Python").replace("/path/to/token", token.toString()));
        assertThat(Python.runWithPaimon(script.toString())).contains("found");
    }

    private static String snippet(Visitor visitor, String title) {
        return visitor.find(AriaRole.GROUP, title + " snippet").textContent();
    }

    /** The arguments that a shell makes of a command. */
    private static List<String> wordsOf(String command, Path directory) throws IOException, InterruptedException {
        Path script = Files.writeString(directory.resolve("snippet.sh"), "printf '%s\\n' " + command);
        Process shell = new ProcessBuilder("sh", script.toString())
                .directory(directory.toFile())
                .start();
        String words = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).isZero();
        return words.lines().toList();
    }
}
