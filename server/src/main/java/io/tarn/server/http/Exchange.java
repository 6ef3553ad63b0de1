package io.tarn.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.concurrent.Uuids;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.database.NamePattern;
import io.tarn.server.database.Paging;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URLDecoder;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** One request. Not thread-safe. */
public final class Exchange {
    public static final int MAX_BODY_BYTES = 16 << 20;

    /** Far below what can be read and written, since what is stored comes back inside listings. */
    private static final int MAX_DEPTH = 500;

    private final Request request;
    private final BodyBudget budget;
    private final String id = Uuids.next();
    private final Map<String, String> parameters = new HashMap<>();
    private byte @Nullable [] body;
    private @Nullable JsonObject json;

    private int takenBytes;

    Exchange(Request request, BodyBudget budget) {
        this.budget = budget;
        this.request = request;
    }

    /** Java's client writes a space as a plus sign, and Python's as %20. */
    static String decode(String raw) {
        String text = URLDecoder.decode(raw, UTF_8);
        if (text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("its address holds a control character");
        }
        return text;
    }

    void bind(Map<String, String> pathParameters) {
        for (String pair : rawQuery().split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0 && equals < pair.length() - 1) {
                parameters.put(decode(pair.substring(0, equals)), decode(pair.substring(equals + 1)));
            }
        }
        parameters.putAll(pathParameters);
    }

    public String id() {
        return id;
    }

    public String method() {
        return request.getMethod();
    }

    public String rawPath() {
        return request.getHttpURI().getPath();
    }

    public String rawQuery() {
        return Objects.requireNonNullElse(request.getHttpURI().getQuery(), "");
    }

    public String address() {
        return Request.getRemoteAddr(request);
    }

    public @Nullable String header(String name) {
        return request.getHeaders().get(name);
    }

    /** By their names in lower case. */
    public Map<String, String> headers() {
        Map<String, String> headers = new HashMap<>();
        request.getHeaders().forEach(field -> headers.putIfAbsent(field.getLowerCaseName(), field.getValue()));
        return headers;
    }

    /** A part of the path, or a member of the query. */
    public String parameter(String name) {
        String value = findParameter(name);
        if (value == null) {
            throw new IllegalArgumentException("'" + name + "' is missing");
        }
        return value;
    }

    public @Nullable String findParameter(String name) {
        return parameters.get(name);
    }

    public Paging paging() {
        return Tree.paging(Long.parseLong(parameters.getOrDefault("maxResults", "0")), findParameter("pageToken"));
    }

    public NamePattern pattern(String name) {
        return NamePattern.parse(findParameter(name));
    }

    public byte[] bytes() {
        if (body == null) {
            try {
                body = read(Request.asInputStream(request), request.getLength());
            } catch (IOException e) {
                throw new ApiException(400, "The request's body did not arrive whole.");
            }
        }
        return body;
    }

    /** @param declared its length, or -1 if it comes in chunks */
    private byte[] read(InputStream in, long declared) throws IOException {
        checkSize(declared);
        byte[] start = in.readNBytes(BodyBudget.FREE_BYTES);
        if (start.length < BodyBudget.FREE_BYTES) {
            return start;
        }
        int share = declared < 0 ? MAX_BODY_BYTES : (int) declared;
        budget.take(share);
        takenBytes += share;
        byte[] all = new SequenceInputStream(new ByteArrayInputStream(start), in).readNBytes(MAX_BODY_BYTES + 1);
        checkSize(all.length);
        return all;
    }

    private static void checkSize(long bytes) {
        if (bytes > MAX_BODY_BYTES) {
            throw new ApiException(
                    413, "The request is larger than " + (MAX_BODY_BYTES >> 20) + " MB. Send it in parts.");
        }
    }

    void finish() {
        if (takenBytes > 0) {
            budget.giveBack(takenBytes);
        }
    }

    /** The body as JSON, whatever its declared type: Python's client declares none. */
    public JsonObject body() {
        if (json == null) {
            Object tree = Json.parse(bytes());
            checkDepth(tree, 1);
            json = JsonObject.of(tree);
        }
        return json;
    }

    private static void checkDepth(@Nullable Object tree, int depth) {
        Collection<?> children =
                tree instanceof Map<?, ?> members ? members.values() : tree instanceof List<?> list ? list : null;
        if (children != null) {
            if (depth > MAX_DEPTH) {
                throw new IllegalArgumentException("its JSON is nested more than " + MAX_DEPTH + " deep");
            }
            children.forEach(child -> checkDepth(child, depth + 1));
        }
    }
}
