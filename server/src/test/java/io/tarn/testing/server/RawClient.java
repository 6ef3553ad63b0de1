package io.tarn.testing.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.stream.Stream;

/** Sends requests just as they are written. In a body, a single quote stands for a double one. */
public record RawClient(URI server, String token) {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public record Reply(int status, String text, HttpResponse<String> response) {
        public JsonObject json() {
            return JsonObject.parse(text);
        }

        public JsonObject ok() {
            assertThat(status).as(text).isEqualTo(200);
            return json();
        }

        public JsonObject refused(int expected, String... parts) {
            assertThat(status).as(text).isEqualTo(expected);
            assertThat(json().number("code")).isEqualTo(expected);
            Stream.of(parts).forEach(part -> assertThat(text).contains(part));
            return json();
        }
    }

    public Reply get(String path) {
        return send("GET", path, "");
    }

    public Reply delete(String path) {
        return send("DELETE", path, "");
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public Reply post(String path, String template, Object... values) {
        return send("POST", path, template.replace('\'', '"').formatted(values));
    }

    public Reply send(String method, String path, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.body(), response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
