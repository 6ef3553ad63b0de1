package io.tarn.internal.jdbc;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.internal.catalog.LockOptions;
import io.tarn.internal.catalog.Locks;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.RegistryContract;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the JDBC catalog must do on every database. */
abstract class JdbcCatalogContract extends RegistryContract {
    private static final TableName OTHER = TableName.parse("other");
    private static final Map<String, String> IMPATIENT = Map.of("lock-acquire-timeout", "50 ms");

    /** Options for an empty database. */
    abstract Map<String, String> connection();

    /** An expression for a time of locking that lies some seconds back. */
    abstract String secondsAgo(int seconds);

    static Map<String, String> connection(io.tarn.testing.Database server) {
        return Map.of("uri", server.url(), "jdbc.user", server.user(), "jdbc.password", server.password());
    }

    @Override
    protected Map<String, String> newCatalog() {
        Map<String, String> options = new HashMap<>(connection());
        options.putAll(Map.of("metastore", "jdbc", "warehouse", warehouse().path()));
        return options;
    }

    Database database() {
        return new Database(Connector.of(options()), 1);
    }

    JdbcLocks locks(Database database, Duration lease) {
        return new JdbcLocks(database, "jdbc", 255, LockOptions.of(IMPATIENT), lease);
    }

    void ageLocks(Database database, int seconds) {
        database.update("UPDATE paimon_distributed_locks SET acquired_at = " + secondsAgo(seconds));
    }

    @Test
    void catalogKeysKeepCatalogsApart() {
        catalog.createTable(NAME, keyValue("long", "x".repeat(2000)));
        try (Catalog other = open(Map.of("catalog-key", "other"))) {
            assertThat(other.listDatabases()).isEmpty();
        }
    }

    @Test
    void aCatalogFromBeforeViewsGainsTheirTable() {
        catalog.createTable(NAME, keyValue());
        try (Database database = database()) {
            database.update("DROP TABLE paimon_views");
            try (Catalog reopened = open(Map.of())) {
                assertThat(reopened.listTables("default")).containsExactly("t");
                assertThat(database.hasTable("paimon_views")).isTrue();
            }
        }
    }

    @Test
    void namesDifferByLetterCaseAndMayBeLong() {
        TableName upper = TableName.parse("T");
        TableName longest = TableName.parse("é".repeat(20) + "x".repeat(210));
        catalog.createTable(NAME, keyValue());
        catalog.renameTable(NAME, upper);
        catalog.createTable(NAME, keyValue());
        insert(catalog.createTable(longest, keyValue()), row(1, "a"));

        assertThat(catalog.listTables("default")).containsExactly("T", "t", longest.table());
    }

    @Test
    void anotherProgramsLeaseIsHonouredToItsEnd() {
        catalog.createTable(NAME, keyValue());
        try (Database database = database();
                Catalog impatient = open(IMPATIENT)) {
            database.update(
                    "INSERT INTO paimon_distributed_locks (lock_id, expire_time_seconds) VALUES ('jdbc.default.t', 480)");
            ageLocks(database, 400);
            assertFails(
                    ErrorCode.COMMIT_CONFLICT,
                    () -> insert(impatient.table(NAME), row(1, "a")),
                    "Nothing was changed",
                    "lock");

            ageLocks(database, 482);
            insert(impatient.table(NAME), row(2, "b"));
        }
        assertThat(read(catalog.table(NAME))).containsExactly(row(2, "b"));
    }

    @Test
    void aStalledHolderLosesItsLockAndLeavesItsSuccessorsAlone() {
        try (Database database = database()) {
            JdbcLocks locks = locks(database, JdbcLocks.LEASE);
            Locks.Lease stalled = locks.acquire(NAME);
            assertThat(stalled.isHeld()).isTrue();
            // The successor's lock is as much younger as the first holder stalled.
            ageLocks(database, 30);
            try (Locks.Lease successor = locks.acquire(NAME)) {
                assertThat(successor.isHeld()).isTrue();
                ageLocks(database, -4);
                assertThat(stalled.isHeld()).isFalse();
                stalled.close();
                assertFails(ErrorCode.COMMIT_CONFLICT, () -> locks.acquire(NAME), "lock");
            }
        }
    }

    @Test
    void aHeldLeaseIsExtended() throws InterruptedException {
        try (Database database = database();
                Locks.Lease lease = locks(database, Duration.ofMillis(2900)).acquire(NAME)) {
            for (int i = 0; i < 600 && leaseSeconds(database) == 2; i++) {
                Thread.sleep(50);
            }
            assertThat(leaseSeconds(database)).isGreaterThan(2);
            assertThat(lease.isHeld()).isTrue();
        }
    }

    private static long leaseSeconds(Database database) {
        return Long.parseLong(database.query("SELECT expire_time_seconds FROM paimon_distributed_locks")
                .get(0)
                .get(0));
    }

    @Test
    void aRenameThatWasCutShortIsWhollyBeforeOrAfter() {
        Location folder = catalog.createTable(NAME, keyValue()).location();
        try (Database database = database();
                Storage storage = Storages.open(options())) {
            TableRows rows = new TableRows(database, "jdbc", TableRows.Copy.OPTIONS);
            rows.unsettle(NAME);
            rows.unsettle(OTHER);
            assertThat(catalog.listTables("default")).containsExactly("t");

            storage.renameDirectory(folder, folder.parent().child("other"));
        }
        assertThat(catalog.listTables("default")).containsExactly("other");
        catalog.createTable(NAME, keyValue());
        assertThat(catalog.listTables("default")).containsExactly("other", "t");
    }
}
