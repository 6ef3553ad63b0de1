package io.tarn.compat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tarn.testing.Minio;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** Passes loopback connections on to a bucket's server, and notes the first line of each HTTP request. */
final class CountingRelay implements AutoCloseable {
    private static final Pattern REQUEST = Pattern.compile("(GET|PUT|POST|HEAD|DELETE) /\\S*(?= HTTP/1\\.1\r\n)");

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();

    interface Work {
        void run() throws Exception;
    }

    CountingRelay(Minio.Bucket bucket) throws IOException {
        int port = URI.create(bucket.endpoint()).getPort();
        start(() -> {
            while (!server.isClosed()) {
                Socket client = server.accept();
                Socket store = new Socket(InetAddress.getLoopbackAddress(), port);
                start(() -> pass(client, store, requests));
                start(() -> pass(store, client, new ArrayList<>()));
            }
        });
    }

    String endpoint() {
        return "http://127.0.0.1:" + server.getLocalPort();
    }

    List<String> requestsOf(Work work) throws Exception {
        requests.clear();
        work.run();
        return List.copyOf(requests);
    }

    /** A client sends a request's head in one write, so its first line is never split. */
    private static void pass(Socket from, Socket to, List<String> seen) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                REQUEST.matcher(new String(buffer, 0, count, ISO_8859_1))
                        .results()
                        .forEach(line -> seen.add(line.group()));
                to.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private static void start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (Exception closed) {
                // The other side has gone, and the client reports that if it matters.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
