package io.tarn.catalog;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.operation.History;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.CatalogContract;
import io.tarn.testing.MemoryObjects;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.Warehouses;
import io.tarn.types.DataTypes;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDBC catalog on a store that has neither a rename nor an atomic create. */
final class LockedObjectStoreCatalogTest extends CatalogContract {
    private final Location bucket = MemoryObjects.newBucketWithoutAtomicCreate();
    private final ObservedStorage storage = new ObservedStorage(new MemoryObjects());

    @Override
    protected Location storageRoot() {
        return bucket;
    }

    @Override
    protected Map<String, String> newCatalog() {
        return Warehouses.jdbc(Warehouses.files(warehouse()), directory);
    }

    private void endLeases() {
        try (Connection connection = DriverManager.getConnection(options().get("uri"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("DELETE FROM paimon_distributed_locks");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** Runs something between a writer's look for a file and its write. */
    private void beforeWriting(String fileName, Runnable action) {
        storage.listen((operation, location, moment) -> {
            if (operation.equals("replace") && location.name().equals(fileName)) {
                storage.listen((next, place, when) -> {});
                action.run();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"metastore=filesystem", "lock.enabled=false"})
    void withoutALockItCanOnlyBeRead(String option) {
        insert(catalog.createTable(NAME, keyValue()), row(1, "a"));
        TableName other = TableName.parse("u");

        try (Catalog unlocked = open(TableFixtures.options(option))) {
            Table table = unlocked.table(NAME);
            Stream.<Runnable>of(
                            () -> insert(table, row(2, "b")),
                            () -> unlocked.createTable(other, keyValue()),
                            () -> unlocked.renameTable(NAME, other),
                            () -> unlocked.dropTable(NAME),
                            () -> unlocked.alterTable(NAME, SchemaChange.addColumn("n", DataTypes.INT)),
                            () -> History.of(table).createTag("v1"),
                            () -> History.of(table).createBranch("b", null))
                    .forEach(change -> assertFails(ErrorCode.UNSUPPORTED, change::run, "no atomic create", "lock"));
            assertThat(read(unlocked.table(NAME))).containsExactly(row(1, "a"));
        }
    }

    @Test
    void aWriterThatStallsPastItsLeaseOverwritesNoSuccessor() {
        insert(catalog.createTable(NAME, TableDefinition.of(keyValue().columns())), row(1, "a"));
        beforeWriting("snapshot-2", () -> {
            endLeases();
            insert(catalog.table(NAME), row(3, "successor"));
        });

        try (Catalog stalling = Warehouses.open(options(), storage)) {
            insert(stalling.table(NAME), row(2, "stalled"));
        }

        assertThat(read(catalog.table(NAME)))
                .containsExactlyInAnyOrder(row(1, "a"), row(2, "stalled"), row(3, "successor"));
        assertThat(catalog.table(NAME).latestSnapshot().orElseThrow().id()).isEqualTo(3);
    }

    @Test
    void aDeadWritersClaimDoesNotReachTheNextTableOfItsName() {
        catalog.createTable(NAME, keyValue());
        storage.listen((operation, location, moment) -> {
            if (operation.equals("replace") && location.name().equals("snapshot-1")) {
                throw new TarnException(ErrorCode.STORAGE, "The store is down.");
            }
        });
        try (Catalog dying = Warehouses.open(options(), storage)) {
            assertFails(ErrorCode.COMMIT_UNKNOWN, () -> insert(dying.table(NAME), row(1, "dead")), "may or may not");
        }

        catalog.dropTable(NAME);
        insert(catalog.createTable(NAME, keyValue()), row(2, "b"));

        assertThat(read(catalog.table(NAME))).containsExactly(row(2, "b"));
    }

    @Test
    void schemasAndTagsAreCreatedUnderTheLock() {
        insert(catalog.createTable(NAME, keyValue()), row(1, "a"));
        try (Catalog first = Warehouses.open(options(), storage);
                Catalog rival = open(Map.of("lock-acquire-timeout", "20 ms"))) {
            List<String> refused = new ArrayList<>();
            beforeWriting("schema-1", () -> {
                assertFails(
                        ErrorCode.COMMIT_CONFLICT,
                        () -> rival.alterTable(NAME, SchemaChange.addColumn("m", DataTypes.INT)),
                        "lock");
                refused.add("schema");
            });
            first.alterTable(NAME, SchemaChange.addColumn("n", DataTypes.INT));
            beforeWriting("tag-v1", () -> {
                assertFails(
                        ErrorCode.COMMIT_CONFLICT,
                        () -> History.of(rival.table(NAME)).createTag("v1"),
                        "lock");
                refused.add("tag");
            });
            History.of(first.table(NAME)).createTag("v1");
            assertThat(refused).containsExactly("schema", "tag");

            beforeWriting("tag-v2", this::endLeases);
            assertFails(
                    ErrorCode.COMMIT_UNKNOWN,
                    () -> History.of(first.table(NAME)).createTag("v2"),
                    "lost its lock");
        }
    }
}
