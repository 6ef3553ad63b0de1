package io.tarn.compat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tarn.testing.Minio;
import io.tarn.testing.Warehouses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes loopback connections on to a bucket's server, and notes the first line of each HTTP request. */
final class CountingRelay implements AutoCloseable {
    private static final Pattern REQUEST = Pattern.compile("(GET|PUT|POST|HEAD|DELETE) /\\S*(?= HTTP/1\\.1\r\n)");

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();

    private final Minio.Bucket bucket;
    private final Duration delay;

    interface Work {
        void run() throws Exception;
    }

    /** Each request is held back for {@code delay}. */
    CountingRelay(Minio.Bucket bucket, Duration delay) throws IOException {
        this.bucket = bucket;
        this.delay = delay;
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

    /** With these, both systems keep a warehouse in the bucket, and reach it through this relay. */
    Map<String, String> catalogOptions(Path scratch) {
        return Warehouses.with(
                RemoteStorageTest.s3aOptions(bucket, scratch),
                Map.of(
                        "warehouse",
                        bucket.location().path().replace("s3:", "s3a:") + "/warehouse",
                        "hadoop.fs.s3a.endpoint",
                        endpoint()));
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
    private void pass(Socket from, Socket to, List<String> seen) throws IOException, InterruptedException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                Matcher line = REQUEST.matcher(new String(buffer, 0, count, ISO_8859_1));
                if (line.lookingAt()) {
                    seen.add(line.group());
                    Thread.sleep(delay.toMillis());
                }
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
