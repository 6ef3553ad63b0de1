package io.tarn.internal.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One call of the protocol.
 *
 * @param path encoded, from {@code /v1} on
 * @param body a JSON tree
 * @param isRepeatable whether making it twice is as good as making it once
 * @param action its name in Alibaba Cloud's API, if it has one
 */
public record RestRequest(
        String method,
        String path,
        Map<String, String> query,
        @Nullable Object body,
        boolean isRepeatable,
        @Nullable String action) {
    public static RestRequest get(String path) {
        return new RestRequest("GET", path, Map.of(), null, true, null);
    }

    public static RestRequest post(String path, Object body) {
        return new RestRequest("POST", path, Map.of(), body, false, null);
    }

    /** Not repeatable: the name may mean something new the second time. */
    public static RestRequest delete(String path) {
        return new RestRequest("DELETE", path, Map.of(), null, false, null);
    }

    /** Encodes names as parts of a path, each after a slash. Dots alone are refused, since proxies resolve them. */
    public static String segments(String... names) {
        StringBuilder path = new StringBuilder();
        for (String name : names) {
            if (name.isEmpty() || name.equals(".") || name.equals("..")) {
                throw TarnException.invalidArgument(
                        "The name '" + name + "' cannot be sent to a REST catalog. Choose another.");
            }
            path.append('/').append(encoded(name));
        }
        return path.toString();
    }

    public RestRequest with(String parameter, String value) {
        Map<String, String> more = new TreeMap<>(query);
        more.put(parameter, value);
        return new RestRequest(method, path, more, body, isRepeatable, action);
    }

    /** For a POST that changes nothing. */
    public RestRequest repeatable() {
        return new RestRequest(method, path, query, body, true, action);
    }

    public RestRequest named(String name) {
        return new RestRequest(method, path, query, body, isRepeatable, name);
    }

    String rawQuery() {
        return query.entrySet().stream()
                .map(pair -> encoded(pair.getKey()) + "=" + encoded(pair.getValue()))
                .collect(Collectors.joining("&"));
    }

    byte[] content() {
        return body == null ? new byte[0] : Json.write(body);
    }

    /** A space as %20 is right for servers that decode forms and for those that do not. */
    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Without the body, which may hold a secret. */
    @Override
    public String toString() {
        return method + " " + path;
    }
}
