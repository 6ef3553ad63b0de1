package io.tarn.internal.rest;

import static io.tarn.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.rest.wire.DlfSigning;
import io.tarn.schema.TableName;
import io.tarn.testing.RecordingServer;
import io.tarn.testing.RecordingServer.Answer;
import io.tarn.testing.RecordingServer.Request;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the client sends, and what it makes of odd answers. */
final class RestWireTest {
    private static final String SECRET = "s3cr3t-value";

    private final RecordingServer server = new RecordingServer();

    @TempDir
    Path directory;

    @AfterEach
    void stop() {
        server.close();
    }

    private RestClient connect(String... more) {
        Map<String, String> options = new HashMap<>(Map.of("uri", server.uri()));
        for (int i = 0; i < more.length; i += 2) {
            options.put(more[i], more[i + 1]);
        }
        return RestClient.connect(options, Clock.systemUTC());
    }

    private RestClient answering(Function<Request, Answer> handler) {
        server.answer(request -> Answer.ok(Map.of("defaults", Map.of("prefix", "p"))));
        RestClient client = connect("token", SECRET);
        server.requests().clear();
        server.answer(handler);
        return client;
    }

    private Request last() {
        return server.requests().get(server.requests().size() - 1);
    }

    @Test
    void mergesOptionsButKeepsItsAddressAndCredentials() {
        server.answer(request -> Answer.ok(Map.of(
                "defaults",
                Map.of("a", "default", "b", "default", "prefix", "p"),
                "overrides",
                Map.of("c", "override", "uri", "http://127.0.0.1:1", "token", "other", "header.X-Team", "red"))));
        RestClient client = connect("token", SECRET, "warehouse", "s3://b/x y+%20", "b", "own", "c", "own");

        assertThat(last().parameter("warehouse")).isEqualTo("s3://b/x y+%20");
        assertThat(client.options())
                .containsEntry("a", "default")
                .containsEntry("b", "own")
                .containsEntry("c", "override");
        client.dropTable(new TableName("a b+c", "t$branch_é/?"));
        assertThat(last().path()).isEqualTo("/v1/p/databases/a%20b%2Bc/tables/t%24branch_%C3%A9%2F%3F");
        assertThat(last().headers())
                .containsEntry("authorization", "Bearer " + SECRET)
                .containsEntry("x-team", "red");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> client.dropTable(new TableName("d", "..")), "'..'");
    }

    @Test
    void followsEmptyPagesToTheEnd() {
        Map<String, Object> pages = Map.of(
                "",
                Map.of("databases", List.of("b"), "nextPageToken", "x y"),
                "x y",
                Map.of("nextPageToken", "z"),
                "z",
                Map.of("databases", List.of("a")));
        RestClient client = answering(
                request -> Answer.ok(pages.get(Objects.requireNonNullElse(request.parameter("pageToken"), ""))));

        assertThat(client.listDatabases()).containsExactly("a", "b");
    }

    @Test
    void noListingGoesOnForEver() {
        assertThat(answering(request -> Answer.ok(Map.of("databases", List.of(), "nextPageToken", "same")))
                        .listDatabases())
                .isEmpty();
        RestClient repeating =
                answering(request -> Answer.ok(Map.of("databases", List.of("a"), "nextPageToken", "same")));
        assertFails(ErrorCode.STORAGE, repeating::listDatabases, "never end");
        RestClient endless = answering(request ->
                Answer.ok(Map.of("nextPageToken", "t" + server.requests().size())));
        assertFails(ErrorCode.STORAGE, endless::listDatabases, "never end");
    }

    @ParameterizedTest
    @CsvSource({
        "429, true, 6, 6",
        "503, true, 6, 6",
        "503, false, 6, 1",
        "502, false, 6, 1",
        "500, true, 6, 1",
        "400, true, 1, 1",
        "501, true, 1, 1"
    })
    void repeatsAChangeOnlyIfItDidNotHappen(int status, boolean isFromCatalog, int reads, int changes) {
        RestClient client = answering(request -> isFromCatalog
                ? Answer.error(status, "", "no")
                : new Answer(status, Map.of("retry-after", "0"), "<html>"));

        assertThatThrownBy(client::listDatabases).isInstanceOf(TarnException.class);
        assertThatThrownBy(() -> client.createDatabase("d", Map.of())).isInstanceOf(TarnException.class);
        assertThatThrownBy(() -> client.dropDatabase("d")).isInstanceOf(TarnException.class);

        assertThat(server.requests().stream()
                        .collect(Collectors.groupingBy(Request::method, Collectors.summingInt(request -> 1))))
                .isEqualTo(Map.of("GET", reads, "POST", changes, "DELETE", changes));
    }

    @Test
    void aBrokenConnectionRepeatsReadsOnly() {
        RestClient client = answering(request ->
                server.requests().size() < 5 ? Answer.HANG_UP : Answer.ok(Map.of("databases", List.of("a"))));

        assertFails(ErrorCode.STORAGE, () -> client.createDatabase("d", Map.of()), "connection broke", "took effect");
        assertFails(ErrorCode.STORAGE, () -> client.dropDatabase("d"), "connection broke");
        assertThat(server.requests()).hasSize(2);
        assertThat(client.listDatabases()).containsExactly("a");
    }

    @Test
    void givesUpOnASilentServer() {
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        server.answer(request -> answer.join());

        assertFails(
                ErrorCode.STORAGE, () -> connect("token", SECRET, "tarn.rest.timeout", "50 ms"), "tarn.rest.timeout");
        answer.complete(Answer.HANG_UP);
    }

    @Test
    void hangsUpOnAnAnswerThatStalls() throws Exception {
        try (ServerSocket stalling = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map<String, String> options = Map.of(
                    "uri", "http://127.0.0.1:" + stalling.getLocalPort(), "token", SECRET, "tarn.rest.timeout", "1 s");
            CompletableFuture<Void> failure = CompletableFuture.runAsync(() -> assertFails(
                    ErrorCode.STORAGE, () -> RestClient.connect(options, Clock.systemUTC()), "tarn.rest.timeout"));
            try (Socket client = stalling.accept()) {
                client.setSoTimeout(60_000);
                client.getOutputStream().write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{".getBytes(UTF_8));

                assertThat(client.getInputStream().readAllBytes())
                        .asString(UTF_8)
                        .startsWith("GET /v1/config");
            }
            failure.get();
        }
    }

    @Test
    void takesAMalformedAnswerForABrokenConnection() throws Exception {
        try (ServerSocket garbling = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map<String, String> options = Map.of(
                    "uri",
                    "http://127.0.0.1:" + garbling.getLocalPort(),
                    "token",
                    SECRET,
                    "tarn.rest.max-retries",
                    "0");
            CompletableFuture<Void> failure = CompletableFuture.runAsync(() -> assertFails(
                    ErrorCode.STORAGE, () -> RestClient.connect(options, Clock.systemUTC()), "the connection broke"));
            try (Socket client = garbling.accept()) {
                client.getOutputStream().write("HTTP/1.1 200 OK\r\nContent-Length: abc\r\n\r\n".getBytes(UTF_8));
                failure.get();
            }
        }
    }

    @Test
    void followsNoRedirect() {
        try (RecordingServer other = new RecordingServer()) {
            RestClient client =
                    answering(request -> new Answer(307, Map.of("location", other.uri() + "/x?key=" + SECRET), ""));

            assertFails(ErrorCode.INVALID_ARGUMENT, client::listDatabases, "redirects to " + other.uri() + "/x,");
            assertThat(other.requests()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "400, INVALID_ARGUMENT",
        "401, UNAUTHENTICATED",
        "403, ACCESS_DENIED",
        "404, NOT_FOUND",
        "409, ALREADY_EXISTS",
        "413, LIMIT_EXCEEDED",
        "500, STORAGE",
        "501, UNSUPPORTED"
    })
    void errorsHaveACodeAndARequestIdButNoSecret(int status, ErrorCode code) {
        RestClient client = answering(request ->
                Answer.error(status, "TABLE", "Bad\n" + request.headers().get("authorization")));

        assertFails(code, () -> client.dropDatabase("d"), "Bad Bearer ***", "request r-17");
    }

    @Test
    void noFailureQuotesASecret() throws IOException {
        Path halfWritten = Files.writeString(directory.resolve("key"), "{\"AccessKeySecret\": " + SECRET);
        RestClient client = answering(request -> new Answer(200, Map.of(), "{\"token\": " + SECRET));

        Stream.<Runnable>of(
                        () -> client.dataToken(TableName.parse("t")),
                        () -> connect("token", SECRET + "\nx"),
                        () -> connect("token", "t", "uri", "http://me:" + SECRET + "@127.0.0.1"),
                        () -> connect("dlf.token-path", halfWritten.toString(), "dlf.region", "r"))
                .forEach(action -> {
                    Throwable failure = catchThrowable(action::run);
                    StringWriter trace = new StringWriter();
                    failure.printStackTrace(new PrintWriter(trace));
                    assertThat(failure).isInstanceOf(TarnException.class);
                    assertThat(trace.toString()).doesNotContain("s3cr3t");
                });
    }

    @Test
    void aPageThatIsNotFoundIsNoMissingTable() {
        RestClient client = answering(request -> new Answer(404, Map.of(), "<html>"));

        assertFails(ErrorCode.STORAGE, () -> client.table(TableName.parse("t")), "names a REST catalog");
    }

    @Test
    void refusesIncompleteOptionsBeforeAnyRequest() {
        assertFails(ErrorCode.INVALID_ARGUMENT, this::connect, "'token'");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> connect("token.provider", "bearer", "token", SECRET),
                "bear (so spelled)");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> connect("dlf.access-key-id", "id"), "dlf.access-key-secret");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> connect("dlf.access-key-id", "id", "dlf.access-key-secret", SECRET),
                "dlf.region");
        assertFails(ErrorCode.UNSUPPORTED, () -> connect("dlf.token-loader", "other"), "dlf.token-path");
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void picksUpARenewedTokenFile() throws IOException {
        Path file = Files.writeString(directory.resolve("token"), "first\n");
        RestClient client = connect("tarn.token-path", file.toString());

        Files.writeString(file, "");
        client.listDatabases();
        Files.writeString(file, "second");
        client.listDatabases();

        assertThat(server.requests())
                .extracting(request -> request.headers().get("authorization"))
                .containsExactly("Bearer first", "Bearer first", "Bearer second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "openapi", "openapi-v4"})
    void signsWithTheNewestKeyAndAnyChangeBreaksTheSignature(String algorithm) throws IOException {
        String key = "{\"AccessKeyId\": \"%s\", \"AccessKeySecret\": \"%s\", \"SecurityToken\": \"temporary\"}";
        Path file = Files.writeString(directory.resolve("key"), key.formatted("old", "other"));
        RestClient client =
                connect("dlf.token-path", file.toString(), "dlf.region", "cn-test", "dlf.signing-algorithm", algorithm);
        Files.writeString(file, key.formatted("new", SECRET));

        client.transport()
                .send(RestRequest.post(client.path("a b"), Map.of("é", 1)).with("q", "x *~+"));

        Request sent = last();
        byte[] body = sent.body().getBytes(UTF_8);
        Instant now = Instant.now();
        assertThat(DlfSigning.accessKeyId(sent.headers().get("authorization"))).contains("new");
        assertThat(sent.headers()).containsValue("temporary");
        DlfSigning.verify("POST", sent.path(), sent.query(), sent.headers(), body, SECRET, now);
        Stream.<Runnable>of(
                        () -> DlfSigning.verify("DELETE", sent.path(), sent.query(), sent.headers(), body, SECRET, now),
                        () -> DlfSigning.verify(
                                "POST", sent.path() + "x", sent.query(), sent.headers(), body, SECRET, now),
                        () -> DlfSigning.verify(
                                "POST", sent.path(), sent.query() + "&q=y", sent.headers(), body, SECRET, now),
                        () -> DlfSigning.verify("POST", sent.path(), "q=%", sent.headers(), body, SECRET, now),
                        () -> DlfSigning.verify(
                                "POST", sent.path(), sent.query(), sent.headers(), new byte[2], SECRET, now),
                        () -> DlfSigning.verify(
                                "POST", sent.path(), sent.query(), sent.headers(), new byte[0], SECRET, now),
                        () -> DlfSigning.verify("POST", sent.path(), sent.query(), sent.headers(), body, "other", now),
                        () -> DlfSigning.verify("POST", sent.path(), sent.query(), Map.of(), body, SECRET, now),
                        () -> DlfSigning.verify(
                                "POST", sent.path(), sent.query(), sent.headers(), body, SECRET, now.plusSeconds(3600)),
                        () -> DlfSigning.verify(
                                "POST",
                                sent.path(),
                                sent.query(),
                                sent.headers(),
                                body,
                                SECRET,
                                now.minusSeconds(3600)))
                .forEach(tampered -> assertFails(ErrorCode.UNAUTHENTICATED, tampered::run, "refused"));
    }

    @Test
    void onlyADeleteMayLeaveOutASignedBodyAndOnlyNull() {
        verifySigned("DELETE", "null", "");
        Stream.<Runnable>of(
                        () -> verifySigned("POST", "null", ""),
                        () -> verifySigned("DELETE", "{}", ""),
                        () -> verifySigned("DELETE", "null", "{}"))
                .forEach(other -> assertFails(ErrorCode.UNAUTHENTICATED, other::run, "digest"));
    }

    private static void verifySigned(String method, String signedBody, String sentBody) {
        Instant now = Instant.now();
        Map<String, String> headers = new DlfSigning(DlfSigning.Algorithm.DEFAULT, "local")
                .sign(
                        method,
                        "/v1/t",
                        null,
                        Map.of(),
                        signedBody.getBytes(UTF_8),
                        new DlfSigning.Key("id", SECRET, null),
                        now,
                        "n");
        DlfSigning.verify(method, "/v1/t", null, headers, sentBody.getBytes(UTF_8), SECRET, now);
    }
}
