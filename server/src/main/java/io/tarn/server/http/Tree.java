package io.tarn.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.internal.json.Json;
import io.tarn.server.database.Page;
import io.tarn.server.database.Paging;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The protocol's habits in JSON: pages with their tokens, and nulls that are spelled out. */
public final class Tree {
    private Tree() {}

    /** A value that is written even if it is null, because Python's client needs the key. */
    public static Object orNull(@Nullable Object value) {
        return value == null ? Json.NULL : value;
    }

    public static Map<String, @Nullable Object> page(String member, Page<?> page) {
        String next = page.next();
        return Json.object(
                member,
                page.items(),
                "nextPageToken",
                next == null
                        ? Json.NULL
                        : Base64.getUrlEncoder().withoutPadding().encodeToString(next.getBytes(UTF_8)));
    }

    public static Paging paging(long maxResults, @Nullable String pageToken) {
        if (maxResults < 0) {
            throw new IllegalArgumentException("'maxResults' is negative");
        }
        return new Paging(
                maxResults == 0 ? Paging.DEFAULT_SIZE : (int) Math.min(maxResults, Paging.MAX_SIZE),
                pageToken == null || pageToken.isEmpty()
                        ? null
                        : new String(Base64.getUrlDecoder().decode(pageToken), UTF_8));
    }
}
