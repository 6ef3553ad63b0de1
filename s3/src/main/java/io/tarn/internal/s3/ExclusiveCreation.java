package io.tarn.internal.s3;

import static io.tarn.internal.s3.S3Failures.hasStatus;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.sync.RequestBody;

/** Creates an object unless it exists, and finds out whether the store can be trusted with that. Thread-safe. */
final class ExclusiveCreation {
    /** Metadata by which a writer knows its own object. */
    private static final String WRITER = "tarn-writer";

    private static final int MAX_CONFLICTS = 5;
    private static final long CONFLICT_PAUSE_NANOS = 20_000_000;
    private static final int PROBE_ROUNDS = 2;
    private static final int PROBE_RACERS = 4;

    private final ObjectStore store;
    private final Map<String, Boolean> atomicBuckets = new ConcurrentHashMap<>();

    ExclusiveCreation(ObjectStore store) {
        this.store = store;
    }

    boolean create(ObjectName name, byte[] content) {
        if (isAtomic(name.parent())) {
            return createConditionally(name, ObjectStore.body(content, content.length));
        }
        if (store.head(name).isPresent()) {
            return false;
        }
        store.put(name, content, content.length);
        return true;
    }

    /** Only another writer's object proves a loss: the SDK repeats a request whose reply was lost, and is then refused. */
    private boolean createConditionally(ObjectName name, RequestBody content) {
        String writer = UUID.randomUUID().toString();
        for (int attempt = 1; ; attempt++) {
            try {
                store.putIfAbsent(name, content, Map.of(WRITER, writer));
                return true;
            } catch (TarnException e) {
                if (hasStatus(e, S3Failures.PRECONDITION_FAILED)) {
                    return writer.equals(
                            store.head(name).orElseThrow(() -> unknown(name, e)).get(WRITER));
                }
                if (!hasStatus(e, S3Failures.CONFLICT)) {
                    throw e;
                }
                if (attempt == MAX_CONFLICTS) {
                    throw unknown(name, e);
                }
                LockSupport.parkNanos(CONFLICT_PAUSE_NANOS * attempt);
            }
        }
    }

    private static TarnException unknown(ObjectName name, TarnException cause) {
        return new TarnException(
                ErrorCode.STORAGE,
                "Cannot tell whether " + name.location() + " was written: others are changing it. Try again.",
                cause);
    }

    boolean isAtomic(ObjectName directory) {
        return atomicBuckets.computeIfAbsent(
                directory.bucket(), bucket -> isAmazon(store.host(directory)) || passesRaces(directory));
    }

    private static boolean isAmazon(String host) {
        return host.endsWith(".amazonaws.com")
                && !host.contains(".elb.")
                && !host.contains(".compute")
                && host.matches("(.*\\.)?s3[.-].*");
    }

    /** Some stores ignore the condition, and some honour it only between requests that do not overlap. */
    private boolean passesRaces(ObjectName directory) {
        List<ObjectName> scratch = new ArrayList<>();
        try {
            while (scratch.size() < PROBE_ROUNDS) {
                ObjectName name = directory.below(directory.prefix() + ".probe-" + UUID.randomUUID() + ".tmp");
                scratch.add(name);
                if (winnersOfRace(name) != 1) {
                    return false;
                }
            }
            return true;
        } catch (TarnException e) {
            if (hasStatus(e, S3Failures.NOT_IMPLEMENTED)) {
                return false;
            }
            throw e;
        } finally {
            discard(scratch);
        }
    }

    private int winnersOfRace(ObjectName name) {
        RequestBody content = new RacingBody(PROBE_RACERS).shared();
        AtomicInteger winners = new AtomicInteger();
        new Workers(PROBE_RACERS).forEach(PROBE_RACERS, racer -> {
            if (createConditionally(name, content)) {
                winners.incrementAndGet();
            }
        });
        return winners.get();
    }

    private void discard(List<ObjectName> scratch) {
        try {
            store.delete(scratch);
        } catch (TarnException e) {
            LoggerFactory.getLogger(ExclusiveCreation.class).warn("A scratch file was left behind. {}", e.getMessage());
        }
    }
}
