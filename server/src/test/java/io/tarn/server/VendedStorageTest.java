package io.tarn.server;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.batch;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.prepare;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.rest.DataTokens;
import io.tarn.internal.rest.RestClient;
import io.tarn.internal.rest.TableEntry;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.table.Table;
import io.tarn.testing.Minio;
import io.tarn.testing.server.TestServer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tarn's client on S3, with no storage credentials but those that the server issues. */
final class VendedStorageTest {
    @TempDir
    Path directory;

    @Test
    void createsWritesAndReadsAndRenewsItsCredentials() {
        try (TestServer server = TestServer.start(
                        TestServer.settings(directory, null, TestServer.s3Catalog(Minio.newBucket())));
                Catalog catalog = Tarn.catalog(server.clientOptions())) {
            catalog.createFilledTable(NAME, keyValue(), table -> {
                insert(table, row(1, "a"));
                return true;
            });
            insert(catalog.table(NAME), row(2, "b"));
            assertThat(read(catalog.table(NAME))).containsExactly(row(1, "a"), row(2, "b"));

            Table files = catalog.createTable(
                    TableName.parse("files"),
                    TableDefinition.of(keyValue().columns()).withOption("type", "format-table"));
            insert(files, row(1, "a"));
            files.newCommit()
                    .add(prepare(files, batch(files, row(2, "b"))))
                    .overwriteAll()
                    .commit();
            assertThat(read(files)).containsExactly(row(2, "b"));

            assertUploadOutlivesItsToken(server);
        }
    }

    private static void assertUploadOutlivesItsToken(TestServer server) {
        RestClient client = RestClient.connect(server.clientOptions(), Clock.systemUTC());
        AtomicReference<Duration> elapsed = new AtomicReference<>(Duration.ZERO);
        InstantSource time = () -> Instant.now().plus(elapsed.get());
        Set<String> keys = new HashSet<>();
        Function<Map<String, String>, Storage> storages = options -> {
            keys.add(options.get("s3.access-key"));
            return Storages.open(options);
        };
        try (DataTokens tokens = new DataTokens(client.options(), storages, time)) {
            TableEntry table = client.table(NAME);
            Storage storage = tokens.storage(client, table);
            Location file = table.location().child("upload");
            try (OutputFile output = storage.create(file)) {
                output.write(new byte[] {1});
                elapsed.set(Duration.ofDays(1));
                server.advanceClock(elapsed.get());
                output.write(new byte[] {2});
            }
            assertThat(storage.read(file)).containsExactly(1, 2);
        }
        assertThat(keys).hasSizeGreaterThan(1);
    }
}
