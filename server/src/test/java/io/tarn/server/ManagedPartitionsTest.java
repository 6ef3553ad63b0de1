package io.tarn.server;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.options;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.internal.json.JsonObject;
import io.tarn.operation.TablePartitions;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Partitions as the server lists them, above all those that it keeps for format tables. */
final class ManagedPartitionsTest {
    @TempDir
    Path directory;

    private TestServer server;
    private Catalog catalog;
    private Table table;

    @BeforeEach
    void start() {
        server = TestServer.start(directory);
        catalog = Tarn.catalog(server.clientOptions());
        table = catalog.createTable(
                NAME,
                TableDefinition.of(keyValue().columns())
                        .partitionedBy("v")
                        .withOptions(options("type=format-table file.format=csv metastore.partitioned-table=true")));
    }

    @AfterEach
    void stop() {
        catalog.close();
        server.close();
    }

    private List<String> registered() {
        return server.admin().get("/v1/main/databases/default/tables/t/partitions").ok().list("partitions").stream()
                .map(JsonObject::of)
                .map(json -> json.object("spec").text("v") + " " + json.number("recordCount") + " "
                        + json.number("fileCount") + " " + json.number("fileSizeInBytes") + " "
                        + json.textMap("options").keySet())
                .sorted()
                .toList();
    }

    private static Path put(Path directory, String content) throws IOException {
        return Files.writeString(Files.createDirectories(directory).resolve("file"), content);
    }

    @Test
    void anOrdinaryTablesPartitionsThatShareANameAreCountedTogether() {
        TableName name = TableName.parse("blanks");
        Table blanks = catalog.createTable(
                name, TableDefinition.of(keyValue().columns()).partitionedBy("v"));
        insert(blanks, row(1, null), row(2, ""), row(3, " "), row(4, " "));

        List<?> listed = server.admin()
                .get("/v1/main/databases/default/tables/blanks/partitions")
                .ok()
                .list("partitions");

        assertThat(listed).hasSize(1);
        assertThat(JsonObject.of(listed.get(0)).number("recordCount")).isEqualTo(4);
        assertThat(JsonObject.of(listed.get(0)).number("fileCount")).isEqualTo(3);
    }

    @Test
    void readsOnlyWhatIsRegisteredAndKeepsItsStatistics() throws IOException {
        Path unregistered = put(Path.of(table.location().path(), "v=z"), "9\n");
        insert(table, row(1, "a"), row(2, "b/c"));
        insert(table, row(3, "a"));
        assertThat(registered()).containsExactly("a 2 2 4 []", "b/c 1 1 2 []");
        assertThat(read(table)).containsExactlyInAnyOrder(row(1, "a"), row(3, "a"), row(2, "b/c"));

        table.newCommit()
                .add(prepare(table, batch(table, row(44, "a"))))
                .overwriteAll()
                .commit();
        assertThat(registered()).containsExactly("a 1 1 3 []", "b/c 0 0 0 []");
        assertThat(unregistered).exists();

        TablePartitions partitions = new TablePartitions(table);
        partitions.add(List.of("z"), null);
        assertFails(ErrorCode.ALREADY_EXISTS, () -> partitions.add(List.of("z"), null), "already");
        assertThat(partitions.drop(Predicate.less("v", "c"))).isEqualTo(2);
        assertThat(read(table)).containsExactly(row(9, "z"));
        assertThat(registered()).hasSize(1);
    }

    @Test
    void aCustomLocationIsReadAndNeverChanged() throws IOException {
        Path file = put(directory.resolve("external/x"), "7\n");
        TablePartitions partitions = new TablePartitions(table);
        partitions.add(List.of("a"), Location.of(file.getParent()));
        assertThat(read(table, Predicate.equal("v", "a"))).containsExactly(row(7, "a"));
        assertFails(ErrorCode.UNSUPPORTED, () -> insert(table, row(1, "a")), "external/x");

        table.newCommit()
                .add(prepare(table, batch(table, row(1, "a"))))
                .overwriteWrittenPartitions()
                .commit();
        assertThat(read(table)).containsExactly(row(1, "a"));
        assertThat(registered()).containsExactly("a 1 1 2 []");

        partitions.add(List.of("b"), Location.of(file.getParent()));
        partitions.drop(Predicate.and());
        assertThat(read(table)).isEmpty();
        assertThat(file).exists();
    }
}
