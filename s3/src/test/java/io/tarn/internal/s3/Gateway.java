package io.tarn.internal.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tarn.testing.Minio;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands on loopback in front of a bucket of MinIO, records the requests, and lets a test answer them otherwise. */
final class Gateway implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    interface Behaviour {
        void handle(Call call) throws Exception;
    }

    final Minio.Bucket bucket = Minio.newBucket();
    /** Each as its method and URI. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    /** As a proxy, MinIO gets the host header that was signed. */
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(ProxySelector.of(new InetSocketAddress(
                    InetAddress.getLoopbackAddress(),
                    URI.create(bucket.endpoint()).getPort())))
            .build();

    private volatile Behaviour behaviour = Call::pass;

    Gateway() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                Call call = new Call(exchange);
                requests.add(call.line);
                behaviour.handle(call);
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    /** Also forgets the requests so far. */
    void behave(Behaviour newBehaviour) {
        behaviour = newBehaviour;
        requests.clear();
    }

    Map<String, String> options() {
        Map<String, String> options = new HashMap<>(bucket.options());
        options.put("s3.endpoint", endpoint());
        options.put("warehouse", bucket.location().path());
        return options;
    }

    String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    /** One request. If it gets no answer, its connection is closed. */
    final class Call {
        final String line;
        private final HttpExchange exchange;
        private final byte[] body;

        Call(HttpExchange exchange) throws IOException {
            this.exchange = exchange;
            line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            body = exchange.getRequestBody().readAllBytes();
        }

        String header(String name) {
            return exchange.getRequestHeaders().getFirst(name);
        }

        boolean isConditional() {
            return header("If-None-Match") != null;
        }

        HttpResponse<byte[]> forward() throws Exception {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(endpoint() + exchange.getRequestURI()))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
            exchange.getRequestHeaders().forEach((name, values) -> {
                if (!name.matches("(?i)host|connection|content-length")) {
                    request.header(name, values.get(0));
                }
            });
            return client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        }

        void pass() throws Exception {
            passUpTo(Integer.MAX_VALUE);
        }

        void passUpTo(int bodyBytes) throws Exception {
            HttpResponse<byte[]> reply = forward();
            exchange.getResponseHeaders().putAll(reply.headers().map());
            exchange.getResponseHeaders().remove("Transfer-Encoding");
            send(reply.statusCode(), reply.body(), bodyBytes);
        }

        void succeed() throws IOException {
            send(200, new byte[0], 0);
        }

        void fail(int status, String code) throws IOException {
            send(status, ("<Error><Code>" + code + "</Code></Error>").getBytes(UTF_8), Integer.MAX_VALUE);
        }

        private void send(int status, byte[] content, int limit) throws IOException {
            exchange.sendResponseHeaders(status, content.length == 0 ? -1 : content.length);
            if (content.length > 0) {
                exchange.getResponseBody().write(content, 0, Math.min(limit, content.length));
                exchange.getResponseBody().flush();
                exchange.getResponseBody().close();
            }
        }
    }
}
