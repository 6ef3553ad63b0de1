package io.tarn.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.testing.Hive;
import io.tarn.testing.ObservedStorage.Moment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Stands before the metastore, and cuts a connection before a chosen call reaches it or before its reply returns. */
final class FaultyProxy implements AutoCloseable {
    /** How a call begins in Thrift's binary protocol. Its name follows. */
    private static final int CALL = 0x80010001;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile BiPredicate<String, Moment> cuts = (method, moment) -> false;

    FaultyProxy() throws IOException {
        start(() -> {
            while (true) {
                serve(listener.accept());
            }
        });
    }

    String uri() {
        return "thrift://127.0.0.1:" + listener.getLocalPort();
    }

    void cut(BiPredicate<String, Moment> test) {
        cuts = test;
    }

    void dropConnections() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void serve(Socket client) throws IOException {
        Socket server = new Socket(InetAddress.getLoopbackAddress(), Hive.port());
        sockets.addAll(List.of(client, server));
        AtomicReference<String> pending = new AtomicReference<>();
        start(() -> relay(client, server, bytes -> {
            if (bytes.getInt(0) != CALL) {
                return false;
            }
            pending.set(UTF_8.decode(bytes.slice(8, bytes.getInt(4))).toString());
            return cuts.test(pending.get(), Moment.BEFORE);
        }));
        start(() -> relay(server, client, bytes -> {
            String method = pending.getAndSet(null);
            return method != null && cuts.test(method, Moment.AFTER);
        }));
    }

    private static boolean relay(Socket from, Socket to, Function<ByteBuffer, Boolean> isCut) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            int count;
            while ((count = from.getInputStream().read(buffer)) > 0 && !isCut.apply(ByteBuffer.wrap(buffer))) {
                to.getOutputStream().write(buffer, 0, count);
            }
            return true;
        }
    }

    /** Each thread ends with the exception of a closed socket, which the task swallows. */
    private static void start(Callable<Boolean> task) {
        Thread thread = new Thread(new java.util.concurrent.FutureTask<>(task));
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        dropConnections();
    }
}
