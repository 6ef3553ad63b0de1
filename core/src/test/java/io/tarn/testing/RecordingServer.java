package io.tarn.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** An HTTP server on loopback that records requests and answers as it is told. */
public final class RecordingServer implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile Function<Request, Answer> handler = request -> Answer.ok(Map.of());

    /** The path and query are raw, and the headers' names in lower case. */
    public record Request(String method, String path, String query, Map<String, String> headers, String body) {
        /** A parameter after one decoding, or null. */
        public String parameter(String name) {
            return Arrays.stream(query.split("&", -1))
                    .filter(pair -> pair.startsWith(name + "="))
                    .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                    .findFirst()
                    .orElse(null);
        }

        public JsonObject json() {
            return JsonObject.of(Json.parse(body.getBytes(UTF_8)));
        }
    }

    public record Answer(int status, Map<String, String> headers, String body) {
        /** Closes the connection without a word. */
        public static final Answer HANG_UP = new Answer(0, Map.of(), "");

        public static Answer ok(Object tree) {
            return new Answer(200, Map.of(), new String(Json.write(tree), UTF_8));
        }

        public static Answer error(int code, String resourceType, String message) {
            return new Answer(
                    code,
                    Map.of("x-request-id", "r-17", "retry-after", "0"),
                    ok(Map.of("code", code, "resourceType", resourceType, "message", message))
                            .body());
        }
    }

    public RecordingServer() {
        // Without it, each answer waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    public String uri() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void answer(Function<Request, Answer> newHandler) {
        handler = newHandler;
    }

    /** The requests so far, which a test may clear. */
    public List<Request> requests() {
        return requests;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> headers = new HashMap<>();
            exchange.getRequestHeaders()
                    .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
            URI uri = exchange.getRequestURI();
            Request request = new Request(
                    exchange.getRequestMethod(),
                    uri.getRawPath(),
                    Objects.requireNonNullElse(uri.getRawQuery(), ""),
                    headers,
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Answer answer = handler.apply(request);
            if (!answer.equals(Answer.HANG_UP)) {
                byte[] body = answer.body().getBytes(UTF_8);
                answer.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
