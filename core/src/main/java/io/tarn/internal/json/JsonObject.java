package io.tarn.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Typed access to a parsed object. A missing or mistyped member is an {@link IllegalArgumentException}. */
public final class JsonObject {
    private final Map<?, ?> members;

    private JsonObject(Map<?, ?> members) {
        this.members = members;
    }

    /** Views a part of a tree from {@link Json#parse}. */
    public static JsonObject of(@Nullable Object tree) {
        if (tree instanceof Map<?, ?> members) {
            return new JsonObject(members);
        }
        throw new IllegalArgumentException("a JSON object is missing");
    }

    /** Parses text that must be one object. */
    public static JsonObject parse(String text) {
        return of(Json.parse(text.getBytes(UTF_8)));
    }

    public Object value(String name) {
        return required(name, members.get(name));
    }

    public @Nullable Object findValue(String name) {
        return members.get(name);
    }

    public String text(String name) {
        return required(name, findText(name));
    }

    public @Nullable String findText(String name) {
        return as(String.class, name, members.get(name));
    }

    public long number(String name) {
        return required(name, findNumber(name));
    }

    public long number(String name, long ifAbsent) {
        return Objects.requireNonNullElse(findNumber(name), ifAbsent);
    }

    public @Nullable Long findNumber(String name) {
        return as(Long.class, name, members.get(name));
    }

    public boolean flag(String name) {
        return required(name, as(Boolean.class, name, members.get(name)));
    }

    public boolean flag(String name, boolean ifAbsent) {
        return members.get(name) == null ? ifAbsent : flag(name);
    }

    public JsonObject object(String name) {
        return of(value(name));
    }

    public List<?> list(String name) {
        return required(name, as(List.class, name, members.get(name)));
    }

    public List<String> texts(String name) {
        List<String> texts = new ArrayList<>();
        for (Object element : list(name)) {
            texts.add(required(name, as(String.class, name, element)));
        }
        return texts;
    }

    public List<String> texts(String name, List<String> ifAbsent) {
        return members.get(name) == null ? ifAbsent : texts(name);
    }

    /** A member that maps names to text, as a new map; empty if the member is absent. */
    public Map<String, String> textMap(String name) {
        return members.containsKey(name) ? object(name).asTextMap() : new LinkedHashMap<>();
    }

    /** The members as text, in a new map. */
    public Map<String, String> asTextMap() {
        Map<String, String> texts = new LinkedHashMap<>();
        members.forEach((name, value) -> texts.put((String) name, String.valueOf(value)));
        return texts;
    }

    /** The members, in a new map. */
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        members.forEach((name, value) -> copy.put((String) name, value));
        return copy;
    }

    private static <T> @Nullable T as(Class<T> type, String name, @Nullable Object value) {
        if (value != null && !type.isInstance(value)) {
            throw new IllegalArgumentException("'" + name + "' has a value of the wrong type");
        }
        return type.cast(value);
    }

    private static <T> T required(String name, @Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("'" + name + "' is missing");
        }
        return value;
    }
}
