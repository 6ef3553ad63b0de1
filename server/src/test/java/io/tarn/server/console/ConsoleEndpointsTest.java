package io.tarn.server.console;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.liveFiles;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.BytesVector;
import io.tarn.data.ListVector;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.internal.textform.TextForm;
import io.tarn.operation.History;
import io.tarn.operation.Preview;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.LocalStorage;
import io.tarn.table.Table;
import io.tarn.testing.PolicyText;
import io.tarn.testing.server.RawClient;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server sends, since hiding something on a page would hide it from nobody. */
@ExtendWith(Site.Shared.class)
final class ConsoleEndpointsTest {
    private static final TableDefinition TEXT_FILES = TableDefinition.of(Field.of("line", DataTypes.STRING))
            .withOptions(Map.of("type", "format-table", "file.format", "csv"));
    private static final TableDefinition OBJECTS = TableDefinition.of().withOption("type", "object-table");

    private final Site site;

    ConsoleEndpointsTest(Site site) {
        this.site = site;
    }

    private static RawClient.Reply get(RawClient client, String table, String endpoint) {
        return client.get(Site.path(table) + "/console/" + endpoint);
    }

    private static List<Object> rows(RawClient client, String table, String query) {
        return List.copyOf(get(client, table, "rows" + query).ok().list("rows"));
    }

    @Test
    void policiesBindEveryPreviewAndFiguresAreWithheld() {
        Table table = site.create("guarded.t", keyValue());
        insert(table, row(1, "public"), row(2, "public"));
        History.of(table).createTag("then");
        History.of(table).createBranch("b", "then");
        insert(table, row(1, "private"));
        RawClient bound = site.server.as(site.user("bound", "UPDATE", "guarded.t"));
        site.admin.post("/admin/principals/bound", "{'trustedEngine': true}").ok();
        site.filter("guarded.t", "bound", PolicyText.filter("v", "EQUAL", "public"));
        site.mask("guarded.t", "bound", "v", PolicyText.text(Map.of("name", "NULL")));

        assertThat(rows(bound, "guarded.t", "")).containsExactly(row("2", null));
        assertThat(List.of(
                        rows(bound, "guarded.t", "?snapshot=1"),
                        rows(bound, "guarded.t", "?tag=then"),
                        rows(bound, "guarded.t$branch_b", "")))
                .containsOnly(List.of(row("1", null), row("2", null)));
        assertThat(get(bound, "guarded.t", "snapshots").text())
                .contains("APPEND")
                .doesNotContain("Rows");
        get(bound, "guarded.t", "status").refused(403, "only part");
        bound.post(Site.path("guarded.t") + "/console/compact", "{}").refused(403, "only part");
        assertThat(rows(site.admin, "guarded.t", "")).containsExactly(row("1", "private"), row("2", "public"));
        for (String system : List.of("$files", "$audit_log", "$ro", "$branch_b$files")) {
            assertThat(get(bound, "guarded.t" + system, "rows").text())
                    .as(system)
                    .doesNotContain("public", "private");
        }
        get(bound, "guarded.t", "rows?snapshot=9").refused(404);
        get(bound, "guarded.t", "rows?tag=none").refused(404);
    }

    @Test
    void aHiddenColumnIsNotShownUnderItsOldName() {
        Table table = site.create("renamed.t", keyValue());
        insert(table, row(1, "secret"));
        site.catalog.alterTable(table.name(), SchemaChange.renameColumn("v", "card"));
        RawClient excluded = site.server.as(site.server.newUser("excluded"));
        site.grantColumns("renamed.t", "excluded", "excludedColumnNames", "card");
        RawClient masked = site.server.as(site.user("masked", "SELECT", "renamed.t"));
        site.mask("renamed.t", "masked", "card", PolicyText.text(Map.of("name", "NULL")));

        assertThat(List.of(rows(excluded, "renamed.t", ""), rows(excluded, "renamed.t", "?snapshot=1")))
                .containsOnly(List.of(row("1")));
        get(masked, "renamed.t", "rows?snapshot=1").refused(403, "A policy names the column");
    }

    @Test
    void anErrorDoesNotNameAHiddenPartition() {
        Table table = site.create(
                "broken.t",
                TableDefinition.of(Field.of("k", DataTypes.INT), Field.of("p", DataTypes.STRING))
                        .partitionedBy("p"));
        insert(table, row(1, "secret"));
        new LocalStorage().deleteDirectory(table.location().child("p=secret"));
        RawClient partial = site.server.as(site.server.newUser("partial"));
        site.grantColumns("broken.t", "partial", "columnNames", "k");

        get(site.admin, "broken.t", "rows").refused(500, "p=secret");
        assertThat(get(partial, "broken.t", "rows").refused(500).text("message"))
                .doesNotContain("secret");
    }

    @Test
    void plainFilesAreShownOnlyWholeAndOnlyFromTheTablesOwnDirectory() throws IOException {
        Path outside = Files.createDirectories(site.directory.resolve("external/notes"));
        Files.writeString(outside.resolve("a.csv"), "outside\n");
        Table lines = site.create("plain.lines", TEXT_FILES);
        insert(lines, row("inside"));
        Path objects = Files.createDirectories(
                Path.of(site.create("plain.objects", OBJECTS).location().path()));
        site.create("plain.external", TEXT_FILES.withOption("path", outside.toString()));
        RawClient reader =
                site.server.as(site.user("filer", "SELECT", "plain.lines", "plain.objects", "plain.external"));

        assertThat(rows(reader, "plain.lines", "")).containsExactly(row("inside"));
        assertThat(rows(site.admin, "plain.external", "")).containsExactly(row("outside"));
        get(reader, "plain.external", "rows").refused(403, "external");
        Files.createSymbolicLink(Path.of(lines.location().path(), "link.csv"), outside.resolve("a.csv"));
        get(reader, "plain.lines", "rows").refused(400, "link out of");
        Files.createSymbolicLink(objects.resolve("link"), outside);
        get(reader, "plain.objects", "files?start=link/").refused(400, "link out of");
        get(reader, "plain.objects", "files?start=../").refused(400);
        get(reader, "plain.lines", "files").refused(400, "no object table");

        site.filter("plain.objects", "filer", PolicyText.filter("name", "EQUAL", "x"));
        get(reader, "plain.objects", "files").refused(403, "only part");
        get(reader, "plain.objects", "rows").refused(403, "only part");
    }

    /** Makes the last commit of a table add other files than it did. */
    private static void replaceLastCommit(Table table, List<ManifestEntry> entries) throws IOException {
        TableStore store = StoredTable.partsOf(table);
        Snapshot.ManifestList list =
                store.manifests().writeList(store.manifests().write(entries, 0));
        Path latest = Path.of(store.snapshots()
                .location(table.latestSnapshot().orElseThrow().id())
                .path());
        Map<String, Object> snapshot =
                JsonObject.parse(Files.readString(latest)).toMap();
        snapshot.put("deltaManifestList", list.fileName());
        snapshot.put("deltaManifestListSize", list.sizeBytes());
        Files.writeString(latest, Json.text(snapshot));
    }

    @Test
    void aManifestCannotShowAnotherTablesFile() throws IOException {
        Table other = site.create("pointing.other", keyValue());
        insert(other, row(1, "classified"));
        ManifestEntry entry = liveFiles(other).get(0);
        DataFile file = entry.file();
        String path = StoredTable.partsOf(other).locate(entry).path();
        Table own = site.create("pointing.own", keyValue());
        insert(own, row(1, "own"));
        RawClient reader = site.server.as(site.user("pointer", "SELECT", "pointing.own"));

        for (boolean isExternal : List.of(false, true)) {
            replaceLastCommit(
                    own,
                    List.of(entry.withFile(new DataFile(
                            isExternal ? file.name() : "../".repeat(20) + path.substring(1),
                            file.sizeBytes(),
                            1,
                            file.minKey(),
                            file.maxKey(),
                            file.keyStats(),
                            file.valueStats(),
                            file.valueStatsColumns(),
                            0,
                            0,
                            0,
                            0,
                            null,
                            null,
                            null,
                            new DataFile.Extras(List.of(), null, isExternal ? path : null, null, null, null)))));
            get(reader, "pointing.own", "rows").refused(400, "outside its directory");
        }
    }

    @Test
    void anExternalTablesFiguresAreOnlyForAnAdministrator() {
        site.create(
                "elsewhere.t",
                keyValue("path", site.directory.resolve("external/figures").toString()));
        get(site.admin, "elsewhere.t", "status").ok();
        get(site.server.as(site.user("curious", "SELECT", "elsewhere.t")), "elsewhere.t", "status")
                .refused(403, "external");
    }

    @Test
    void theChartOfSizeDoesNotReadAHugeCommit() throws IOException {
        Table table = site.create("sudden.t", TableDefinition.of(Field.of("k", DataTypes.INT)));
        insert(table, row(1));
        insert(table, row(2));
        replaceLastCommit(table, Collections.nCopies(10_001, liveFiles(table).get(1)));
        assertThat(get(site.admin, "sudden.t", "status").ok().list("growth")).hasSize(1);
    }

    @Test
    void aTurnCountsTheFilesOfTheSnapshotThatIsRead() {
        Table table = site.create("turning.t", keyValue("write-only", "true"));
        IntStream.range(0, 3).forEach(k -> insert(table, row(k, "v")));
        Turns twoFiles = new Turns(2 << 10);
        assertThat(twoFiles.take(table, table.newScan().atSnapshot(2).snapshot().orElseThrow(), () -> "read"))
                .isEqualTo("read");
        assertThatThrownBy(() -> twoFiles.take(table, () -> "read")).hasMessageContaining("too many files");
    }

    @Test
    void aTurnRefusesRowsThatExceedItsMemory() {
        Table table = site.create(
                "heavy.t",
                TableDefinition.of(
                        Field.of("a", DataTypes.STRING),
                        Field.of("b", DataTypes.STRING),
                        Field.of("c", DataTypes.BYTES)));
        String large = "x".repeat(3 << 20);
        insert(table, row(large, large, new byte[3 << 20]));
        Supplier<Preview> preview = () -> Preview.of(table.newScan(), 1, Duration.ZERO);
        assertThatThrownBy(() -> new Turns(16 << 20).take(table, preview)).hasMessageContaining("more than the 8 MB");
        assertThat(new Turns(256 << 20).take(table, preview).rows().get(0))
                .containsExactly("x".repeat(1000) + "…", "x".repeat(1000) + "…", "\\x00".repeat(250) + "…");
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "csv", "json"})
    void aTurnRefusesAHugeRowOfAnyFormat(String format) {
        Table table = site.create(
                "heavy." + format,
                TableDefinition.of(Field.of("a", DataTypes.STRING))
                        .withOption("type", format.equals("avro") ? "table" : "format-table")
                        .withOption("file.format", format));
        insert(table, row("x".repeat(9 << 20)));
        Supplier<Preview> preview = () -> Preview.of(table.newScan(), 1, Duration.ZERO);
        assertThatThrownBy(() -> new Turns(16 << 20).take(table, preview)).hasMessageContaining("more than the 8 MB");
        assertThat(new Turns(256 << 20).take(table, preview).rows()).containsExactly(List.of("x".repeat(1000) + "…"));
    }

    @Test
    void aValueIsSpelledOnlyAsFarAsItIsShown() {
        int count = 100_000;
        long[] spans = new long[count];
        Arrays.fill(spans, BytesVector.span(0, 1 << 20));
        byte[] megabyte = "y".repeat((1 << 20) + 64).getBytes(java.nio.charset.StandardCharsets.UTF_8);
        ListVector hundredGigabytes =
                new ListVector(1, new int[] {0, count}, new BytesVector(count, megabyte, spans, null), null);
        assertThat(TextForm.shortened(DataTypes.array(DataTypes.STRING), hundredGigabytes, 0, 20))
                .isEqualTo("[\"" + "y".repeat(18) + "…");
    }

    @Test
    void aFolderComesInPages() throws IOException {
        Path root = Files.createDirectories(
                Path.of(site.create("paged.objects", OBJECTS).location().path()));
        for (String name : List.of("c", "a", "d", "b")) {
            Files.writeString(root.resolve(name), "");
        }
        assertThat(rows(site.admin, "paged.objects", "")).hasSize(4);
        JsonObject first =
                get(site.admin, "paged.objects", "files?maxResults=3").ok();
        JsonObject second = get(
                        site.admin, "paged.objects", "files?maxResults=3&pageToken=" + first.text("nextPageToken"))
                .ok();
        assertThat(Stream.of(first, second)
                        .flatMap(page -> page.list("files").stream())
                        .map(file -> JsonObject.of(file).text("name")))
                .containsExactly("a", "b", "c", "d");
        assertThat(second.findText("nextPageToken")).isNull();
    }

    @Test
    void aPreviewIsShortHoweverLongTheTableOrItsValues() {
        insert(
                site.create("long.t", keyValue()),
                IntStream.range(0, 150).mapToObj(k -> row(k, "😀".repeat(2000))).toArray(List<?>[]::new));
        JsonObject preview = get(site.admin, "long.t", "rows").ok();
        assertThat(preview.list("rows")).hasSize(100).first().isEqualTo(row("0", "😀".repeat(1000) + "…"));
        assertThat(preview.flag("complete")).isFalse();
    }

    @Test
    void theSizeAtEachSnapshotIsWhatItWasThen() {
        Table table = site.create("growing.t", keyValue("write-only", "true"));
        List<Long> sizes = new ArrayList<>();
        for (int step = 0; step < 5; step++) {
            if (step == 3) {
                table.planCompaction().run();
            } else {
                insert(table, row(step, "v"));
            }
            sizes.add(ManifestEntry.sizeBytes(liveFiles(table)));
        }
        assertThat(get(site.admin, "growing.t", "status").ok().list("growth"))
                .extracting(point -> JsonObject.of(point).number("sizeBytes"))
                .isEqualTo(sizes);
    }

    @Test
    void aCatalogIsListedOnlyForThoseWithAGrantThere() {
        site.create("listed.t", keyValue());
        RawClient outsider = site.server.as(site.server.newUser("outsider"));
        assertThat(outsider.get("/console/catalogs").ok().texts("catalogs")).isEmpty();
        site.server.grant("outsider", "SELECT", "TABLE", "listed.t");
        assertThat(outsider.get("/console/catalogs").ok().texts("catalogs")).containsExactly("main");
    }

    @Test
    void aTableThatPaimonWritesIsNotCompacted() throws IOException {
        Table table = site.create("shared.t", keyValue());
        insert(table, row(1, "a"));
        insert(table, row(2, "b"));
        Path latest = Path.of(table.location().path(), "snapshot/snapshot-2");
        Map<String, Object> snapshot =
                JsonObject.parse(Files.readString(latest)).toMap();
        snapshot.remove("writerVersion");
        Files.writeString(latest, Json.text(snapshot));

        site.admin.post(Site.path("shared.t") + "/console/compact", "{}").refused(409, "Paimon", "CALL sys.compact");
        assertThat(liveFiles(table)).hasSize(2);
    }
}
