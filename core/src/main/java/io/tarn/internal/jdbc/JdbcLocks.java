package io.tarn.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.LockOptions;
import io.tarn.internal.catalog.Locks;
import io.tarn.internal.catalog.SnapshotClaims;
import io.tarn.internal.concurrent.Renewal;
import io.tarn.internal.jdbc.Database.Sql;
import io.tarn.schema.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * Paimon's locks: a row for each, which anybody may delete once it is older than it says. Paimon's say eight minutes.
 * Ours say a few seconds, and are extended while they are held. A row names no owner, so its time of creation does: a
 * successor's is later.
 */
final class JdbcLocks implements Locks {
    static final Duration LEASE = Duration.ofSeconds(20);

    private final Database database;
    private final String catalogKey;
    private final int keyLength;
    private final LockOptions options;
    private final Duration lease;
    private final SnapshotClaims claims;
    private volatile boolean hasTable;

    JdbcLocks(Database database, String catalogKey, int keyLength, LockOptions options, Duration lease) {
        this.database = database;
        this.catalogKey = catalogKey;
        this.keyLength = keyLength;
        this.options = options;
        this.lease = lease;
        claims = new ClaimRows(database);
    }

    @Override
    public Optional<SnapshotClaims> claims() {
        return Optional.of(claims);
    }

    @Override
    public Lease acquire(TableName name) {
        String id = id(name);
        LockExpiry expiry = new LockExpiry(database, id, lease);
        return options.await(name, () -> {
            if (!hasTable) {
                CatalogTables.ensureLocks(database, keyLength);
                hasTable = true;
            }
            return tryInsert(id).or(() -> expiry.deleteIfOver() ? tryInsert(id) : Optional.empty());
        });
    }

    /** Paimon cannot lock a name that is too long for the column, so there any spelling will do. */
    private String id(TableName name) {
        String id = catalogKey + "." + name;
        return id.length() <= keyLength
                ? id
                : UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString();
    }

    private Optional<Lease> tryInsert(String id) {
        long startNanos = System.nanoTime();
        if (!database.change(List.of(Sql.of(
                "INSERT INTO paimon_distributed_locks (lock_id, expire_time_seconds) VALUES (?, ?)",
                id,
                lease.toSeconds())))) {
            return Optional.empty();
        }
        List<List<String>> rows = database.query(
                "SELECT " + database.dialect().lockTimeText + " FROM paimon_distributed_locks WHERE lock_id = ?", id);
        // After a long stall, the row that was read may be a successor's.
        boolean isOurs = !rows.isEmpty() && System.nanoTime() - startNanos < lease.toNanos();
        return isOurs ? Optional.of(new Row(id, rows.get(0).get(0), startNanos)) : Optional.empty();
    }

    private final class Row implements Lease {
        private final String id;
        private final String acquiredAt;
        private final long startNanos;
        private final Renewal renewal;

        Row(String id, String acquiredAt, long startNanos) {
            this.id = id;
            this.acquiredAt = acquiredAt;
            this.startNanos = startNanos;
            renewal = new Renewal(lease.dividedBy(4), this::isHeld);
        }

        /** Extends the lease, too. */
        @Override
        public boolean isHeld() {
            long seconds = lease.plusNanos(System.nanoTime() - startNanos).toSeconds();
            return database.update(
                            "UPDATE paimon_distributed_locks SET acquired_at = acquired_at, expire_time_seconds = ?"
                                    + ofThisRow(),
                            seconds,
                            id,
                            acquiredAt)
                    > 0;
        }

        @Override
        public void close() {
            renewal.close();
            try {
                database.update("DELETE FROM paimon_distributed_locks" + ofThisRow(), id, acquiredAt);
            } catch (TarnException e) {
                LoggerFactory.getLogger(JdbcLocks.class)
                        .warn("The lock {} was not released, and will soon expire. {}", id, e.getMessage());
            }
        }

        private String ofThisRow() {
            return " WHERE lock_id = ? AND " + database.dialect().lockTimeText + " = ?";
        }
    }
}
