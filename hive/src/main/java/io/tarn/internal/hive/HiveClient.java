package io.tarn.internal.hive;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Slices;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;

/** Calls to a metastore, over pooled connections. A call whose connection was dropped is sent once more. Thread-safe. */
final class HiveClient implements AutoCloseable {
    /** How many objects one call carries. */
    private static final int BATCH_SIZE = 300;

    interface Call<T> {
        T on(Client client) throws TException;
    }

    interface Action {
        void on(Client client) throws TException;
    }

    private final HiveConnector connector;
    private final BlockingQueue<Client> idle;
    private volatile boolean closed;

    HiveClient(HiveSettings settings) {
        connector = new HiveConnector(settings);
        idle = new ArrayBlockingQueue<>(settings.poolSize());
    }

    static <T> List<List<T>> batches(List<T> items) {
        return Slices.of(items, BATCH_SIZE);
    }

    /** A call that does no harm if it runs twice. */
    <T> T call(Call<T> call) {
        try {
            try {
                Client pooled = idle.poll();
                return attempt(pooled == null ? connector.connect() : pooled, call);
            } catch (TTransportException e) {
                if (timedOut(e)) {
                    throw e;
                }
                disconnectIdle();
                return attempt(connector.connect(), call);
            }
        } catch (TException e) {
            throw translate(e);
        }
    }

    void run(Action action) {
        call(client -> {
            action.on(client);
            return true;
        });
    }

    /** Nothing if the metastore has no such object. */
    <T> Optional<T> find(Call<T> call) {
        return call(client -> {
            try {
                return Optional.of(call.on(client));
            } catch (NoSuchObjectException | NoSuchLockException e) {
                return Optional.empty();
            }
        });
    }

    /**
     * Makes a change whose reply may be lost, so that an error is no verdict: the metastore is asked whether it landed.
     * Only {@code COMMIT_UNKNOWN} leaves that open.
     */
    void change(String what, Action action, BooleanSupplier landed) {
        AtomicInteger attempts = new AtomicInteger();
        try {
            run(client -> {
                attempts.incrementAndGet();
                action.on(client);
            });
        } catch (TarnException e) {
            boolean unanswered = e.getCause() instanceof TTransportException;
            // The metastore retries within itself, so even its own failure may follow a success.
            boolean refused = attempts.get() == 1 && e.code() != ErrorCode.STORAGE;
            if (attempts.get() == 0 || refused) {
                throw e.at("Cannot " + what);
            }
            try {
                if (landed.getAsBoolean()) {
                    return;
                }
            } catch (TarnException again) {
                e.addSuppressed(again);
                unanswered = true;
            }
            throw unanswered
                    ? new TarnException(
                            ErrorCode.COMMIT_UNKNOWN,
                            "The request to " + what + " may or may not have landed; look before repeating it. "
                                    + e.getMessage(),
                            e)
                    : e.at("Cannot " + what);
        }
    }

    private <T> T attempt(Client client, Call<T> call) throws TException {
        boolean reusable = false;
        try {
            T result = call.on(client);
            reusable = true;
            return result;
        } catch (TException e) {
            // The errors that the service declares arrive as whole replies.
            reusable = e instanceof TBase;
            throw e;
        } finally {
            if (!reusable || !idle.offer(client)) {
                HiveConnector.disconnect(client);
            } else if (closed) {
                disconnectIdle();
            }
        }
    }

    private static boolean timedOut(TTransportException e) {
        return e.getCause() instanceof SocketTimeoutException;
    }

    private TarnException translate(TException e) {
        String reason = Objects.requireNonNullElse(e.getMessage(), "the connection was closed")
                .lines()
                .findFirst()
                .orElse("");
        if (e instanceof TTransportException) {
            return new TarnException(
                    ErrorCode.STORAGE,
                    "The Hive Metastore at " + connector + " does not answer (" + reason
                            + "). Check that it runs, and needs no Kerberos or TLS.",
                    e);
        }
        if (reason.matches(".*(No FileSystem for scheme|Class \\S+FileSystem not found).*")) {
            reason += ". It cannot reach this storage: set the catalog option 'location-in-properties' to true.";
        }
        ErrorCode code = ErrorCode.STORAGE;
        if (e instanceof AlreadyExistsException) {
            code = ErrorCode.ALREADY_EXISTS;
        } else if (e instanceof NoSuchObjectException) {
            code = ErrorCode.NOT_FOUND;
        } else if (e instanceof InvalidObjectException || e instanceof InvalidOperationException) {
            code = ErrorCode.INVALID_ARGUMENT;
        }
        return new TarnException(code, "The Hive Metastore at " + connector + " says: " + reason, e);
    }

    private void disconnectIdle() {
        for (Client client = idle.poll(); client != null; client = idle.poll()) {
            HiveConnector.disconnect(client);
        }
    }

    @Override
    public void close() {
        closed = true;
        disconnectIdle();
    }
}
