package io.tarn.internal.json;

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

    /** A member that maps names to text, as a new map; empty if the member is absent. */
    public Map<String, String> textMap(String name) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (members.containsKey(name)) {
            for (Map.Entry<?, ?> entry : of(members.get(name)).members.entrySet()) {
                texts.put((String) entry.getKey(), String.valueOf(entry.getValue()));
            }
        }
        return texts;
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
