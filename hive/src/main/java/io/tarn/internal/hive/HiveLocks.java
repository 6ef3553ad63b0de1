package io.tarn.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.LockOptions;
import io.tarn.internal.catalog.Locks;
import io.tarn.internal.concurrent.Renewal;
import io.tarn.internal.concurrent.Uuids;
import io.tarn.schema.TableName;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.slf4j.LoggerFactory;

/**
 * The metastore's exclusive lock on a table, which Paimon takes too. The metastore frees a dead holder's only after
 * minutes, if at all. So Tarn marks its requests and keeps their heartbeats fresh, and a waiter frees a marked request
 * whose heartbeat is a lease older than its own. Both times are the metastore's.
 */
record HiveLocks(HiveClient client, String user, LockOptions options, Duration lease) implements Locks {
    static final Duration LEASE = Duration.ofSeconds(20);
    static final String AGENT = "tarn-lease-";

    /** The metastore pastes these texts into SQL, for columns of this width. */
    private static final Pattern PLAIN = Pattern.compile("[^'\\\\]{1,128}");

    private static final String HOST = host();

    @Override
    public Lease acquire(TableName name) {
        Request request = new Request(name);
        try {
            return options.await(name, request::attempt);
        } catch (RuntimeException e) {
            request.close();
            throw e;
        }
    }

    /** Paimon cannot lock any other name, so there any spelling will do. */
    private static String plain(String text) {
        return PLAIN.matcher(text).matches()
                ? text
                : UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    private static String host() {
        try {
            return plain(InetAddress.getLocalHost().getHostName());
        } catch (UnknownHostException e) {
            return "unknown";
        }
    }

    private final class Request implements Lease {
        private static final long NONE = -1;

        private final String database;
        private final String table;
        private final String agent = AGENT + Uuids.next();
        private final Renewal renewal = new Renewal(lease.dividedBy(4), this::isHeld);
        private volatile long id = NONE;
        private int timesSent;
        private long nextLookNanos = System.nanoTime();

        Request(TableName name) {
            database = plain(HiveNames.fold(name.database()));
            TableName main = name.onBranch(TableName.MAIN_BRANCH);
            table = plain(new TableName(database, HiveNames.fold(main.table()))
                    .onBranch(name.branch())
                    .table());
        }

        Optional<Lease> attempt() {
            // A request that is gone was freed while this process stalled.
            LockResponse response = check().orElseGet(this::send);
            id = response.getLockid();
            if (response.getState() == LockState.ACQUIRED) {
                return Optional.of(this);
            }
            if (System.nanoTime() - nextLookNanos >= 0) {
                freeAbandoned();
                nextLookNanos = System.nanoTime() + lease.dividedBy(20).toNanos();
            }
            return Optional.empty();
        }

        private LockResponse send() {
            LockComponent component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, database);
            component.setTablename(table);
            LockRequest request = new LockRequest(List.of(component), plain(user), HOST);
            request.setAgentInfo(agent);
            return client.call(hive -> {
                timesSent++;
                return hive.lock(request);
            });
        }

        /** A check is a heartbeat, too. */
        private Optional<LockResponse> check() {
            long checked = id;
            return checked == NONE
                    ? Optional.empty()
                    : client.find(hive -> hive.check_lock(new CheckLockRequest(checked)));
        }

        /** Frees the requests of dead Tarn processes, and any twin of this one whose reply was lost. */
        private void freeAbandoned() {
            List<ShowLocksResponseElement> queue = queue();
            long now = queue.stream()
                    .filter(lock -> lock.getLockid() == id)
                    .mapToLong(ShowLocksResponseElement::getLastheartbeat)
                    .max()
                    .orElse(0);
            for (ShowLocksResponseElement lock : queue) {
                boolean isDead = lock.isSetAgentInfo()
                        && lock.getAgentInfo().startsWith(AGENT)
                        && now - lock.getLastheartbeat() > lease.toMillis();
                if (lock.getLockid() != id && (isDead || agent.equals(lock.getAgentInfo()))) {
                    unlock(lock.getLockid());
                }
            }
        }

        private List<ShowLocksResponseElement> queue() {
            ShowLocksRequest request = new ShowLocksRequest();
            request.setDbname(database);
            request.setTablename(table);
            return Objects.requireNonNullElse(
                    client.call(hive -> hive.show_locks(request)).getLocks(), List.of());
        }

        @Override
        public boolean isHeld() {
            return check().filter(response -> response.getState() == LockState.ACQUIRED)
                    .isPresent();
        }

        @Override
        public void close() {
            renewal.close();
            try {
                if (id != NONE) {
                    unlock(id);
                }
                if (timesSent > (id == NONE ? 0 : 1)) {
                    queue().stream()
                            .filter(lock -> agent.equals(lock.getAgentInfo()))
                            .forEach(lock -> unlock(lock.getLockid()));
                }
            } catch (TarnException e) {
                LoggerFactory.getLogger(HiveLocks.class)
                        .warn(
                                "The lock of {}.{} was not released; the next Tarn writer will free it. {}",
                                database,
                                table,
                                e.getMessage());
            }
        }

        private void unlock(long lock) {
            client.find(hive -> {
                hive.unlock(new UnlockRequest(lock));
                return true;
            });
        }
    }
}
