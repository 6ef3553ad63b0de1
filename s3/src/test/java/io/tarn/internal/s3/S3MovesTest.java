package io.tarn.internal.s3;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.layout.Moves;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.table.Table;
import io.tarn.testing.Warehouses;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The copies and deletions that renames and drops consist of. */
final class S3MovesTest {
    private final Gateway gateway = new Gateway();
    private final Map<String, String> direct = Warehouses.with(gateway.options(), gateway.bucket.options());
    private final Storage storage = Storages.open(gateway.options());
    private final Location root = gateway.bucket.location();

    S3MovesTest() throws IOException {}

    @AfterEach
    void close() {
        storage.close();
        gateway.close();
    }

    @Test
    void aFilledTableAndARenameDownloadNoData() {
        try (Catalog catalog = Tarn.catalog(gateway.options())) {
            catalog.createFilledTable(NAME, keyValue(), table -> {
                insert(table, row(1, "a"));
                gateway.requests.clear();
                return true;
            });
            catalog.renameTable(NAME, TableName.parse("u"));

            assertThat(gateway.requests)
                    .filteredOn(line -> line.endsWith(".parquet"))
                    .isNotEmpty()
                    .noneMatch(line -> line.startsWith("GET"));
            assertThat(read(catalog.table("u"))).containsExactly(row(1, "a"));
        }
    }

    @Test
    void aLargeObjectIsCopiedInParts() {
        int partBytes = 5 << 20;
        byte[] content = new byte[partBytes + 1];
        new Random(1).nextBytes(content);
        storage.replace(root.child("from"), content);

        try (ObjectStore store = new ObjectStore(new S3Settings(gateway.options()))) {
            new Copier(store, new Workers(2), partBytes)
                    .copy(ObjectName.of(root.child("from")), ObjectName.of(root.child("to")));
        }

        assertThat(gateway.requests)
                .filteredOn(line -> line.contains("partNumber"))
                .hasSize(2);
        assertThat(storage.read(root.child("to"))).isEqualTo(content);
    }

    @Test
    void aDeletionThatIsHeldUpSparesTheNextTableOfItsName() {
        try (Catalog rival = Tarn.catalog(direct)) {
            Table old = rival.createTable(NAME, keyValue());
            insert(old, row(1, "old"));
            // The probe has deletions of its own.
            assertThat(storage.createsAtomically(root)).isTrue();
            AtomicBoolean isFirst = new AtomicBoolean(true);
            gateway.behave(call -> {
                if (call.line.contains("?delete") && isFirst.getAndSet(false)) {
                    // This waits until the drop looks abandoned, and finishes it. No pulse gets through meanwhile.
                    insert(rival.createTable(NAME, keyValue()), row(2, "new"));
                }
                if (call.line.endsWith(".pulse")) {
                    call.succeed();
                } else {
                    call.pass();
                }
            });

            new Moves(storage).remove(old.location());

            assertThat(read(rival.table(NAME))).containsExactly(row(2, "new"));
            assertThat(Warehouses.faultsOf(rival.table(NAME))).isEmpty();
        }
    }

    @Test
    void aStoreThatRefusesOldSignaturesStillDeletes() {
        storage.replace(root.child("d/f"), new byte[1]);
        AtomicBoolean isFirst = new AtomicBoolean(true);
        gateway.behave(call -> {
            if (call.line.contains("?delete") && isFirst.getAndSet(false)) {
                call.fail(403, "AccessDenied");
            } else {
                call.pass();
            }
        });

        assertThat(storage.deleteAllIf(List.of(root.child("d/f")), () -> true)).isTrue();
        assertThat(storage.list(root.child("d"))).isEmpty();
    }
}
