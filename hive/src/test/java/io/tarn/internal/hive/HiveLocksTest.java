package io.tarn.internal.hive;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.TableFixtures.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.internal.catalog.LockOptions;
import io.tarn.internal.catalog.Locks;
import io.tarn.schema.TableName;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.Hive;
import io.tarn.testing.ObservedStorage.Moment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HiveLocksTest {
    private static final Duration BRIEF = Duration.ofMillis(100);
    private static final Duration LONG = Duration.ofHours(1);

    @TempDir
    Path directory;

    private FaultyProxy proxy;
    private HiveClient client;

    @BeforeEach
    void connect() throws IOException {
        Hive.newCatalog(Location.of(directory));
        proxy = new FaultyProxy();
        client = new HiveClient(HiveSettings.load(Map.of("uri", proxy.uri()), Map.of(), new LocalStorage()));
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
        proxy.close();
    }

    private Locks locks(Duration lease, String timeout) {
        return new HiveLocks(client, "ann", LockOptions.of(Map.of("lock-acquire-timeout", timeout)), lease);
    }

    private static long lockAsPaimon() throws TException {
        LockComponent component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, "default");
        component.setTablename("t");
        return Hive.client()
                .lock(new LockRequest(List.of(component), "bob", "host"))
                .getLockid();
    }

    private static List<Long> queue() throws TException {
        return Hive.locks().stream().map(ShowLocksResponseElement::getLockid).toList();
    }

    @Test
    void anotherProgramsLockIsHonouredAndAWaiterThatTimesOutLeaves() throws TException {
        long held = lockAsPaimon();
        assertFails(
                ErrorCode.COMMIT_CONFLICT,
                () -> locks(BRIEF, "500 ms").acquire(TableName.parse("Default.T")),
                "Nothing was changed");
        assertThat(queue()).containsExactly(held);
    }

    @Test
    void aWaiterWhoseCheckFailsLeaves() throws TException {
        long held = lockAsPaimon();
        proxy.cut((method, moment) -> method.equals("check_lock"));
        assertFails(ErrorCode.STORAGE, () -> locks(LONG, "1 min").acquire(NAME), "could not be locked");
        assertThat(queue()).containsExactly(held);
    }

    @Test
    void aRequestWhoseReplyIsLostBlocksNobody() throws TException {
        AtomicBoolean first = new AtomicBoolean(true);
        proxy.cut((method, moment) -> method.equals("lock") && moment == Moment.AFTER && first.getAndSet(false));
        locks(LONG, "1 min").acquire(NAME).close();
        assertThat(first).isFalse();
        proxy.cut((method, moment) -> method.equals("lock") && moment == Moment.AFTER);
        assertFails(ErrorCode.STORAGE, () -> locks(LONG, "1 min").acquire(NAME), "could not be locked");
        assertThat(queue()).isEmpty();
    }

    @Test
    void aSilentHolderLosesItsLockAndLeavesItsSuccessorsAlone() throws TException {
        Locks.Lease stalled = locks(LONG, "1 min").acquire(NAME);
        assertFails(ErrorCode.COMMIT_CONFLICT, () -> locks(LONG, "100 ms").acquire(NAME), "lock");
        try (Locks.Lease successor = locks(BRIEF, "1 min").acquire(NAME)) {
            assertThat(stalled.isHeld()).isFalse();
            stalled.close();
            assertThat(successor.isHeld()).isTrue();
        }
        assertThat(queue()).isEmpty();
    }

    @Test
    void aHolderKeepsItsHeartbeatFresh() throws Exception {
        try (Locks.Lease lease = locks(BRIEF, "1 min").acquire(NAME)) {
            long first = Hive.locks().get(0).getLastheartbeat();
            for (int i = 0; i < 600 && Hive.locks().get(0).getLastheartbeat() == first; i++) {
                Thread.sleep(50);
            }
            assertThat(Hive.locks().get(0).getLastheartbeat()).isGreaterThan(first);
            assertThat(lease.isHeld()).isTrue();
        }
    }

    @Test
    void aBranchMayHaveAnyName() {
        try (Locks.Lease lease = locks(LONG, "1 min").acquire(NAME.onBranch("it's"))) {
            assertThat(lease.isHeld()).isTrue();
        }
    }
}
