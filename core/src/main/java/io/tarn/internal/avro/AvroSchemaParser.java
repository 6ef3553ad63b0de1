package io.tarn.internal.avro;

import io.tarn.internal.avro.AvroSchema.Kind;
import io.tarn.internal.json.JsonObject;
import io.tarn.types.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses one schema, remembering the named types that later parts of it refer to. */
final class AvroSchemaParser {
    private final Map<String, AvroSchema> named = new HashMap<>();

    /** That of the record whose fields are being parsed, with a dot after it; or empty. */
    private String namespace = "";

    AvroSchema parse(@Nullable Object json) {
        if (json instanceof String name) {
            return byName(name);
        }
        if (json instanceof List<?> branches) {
            List<AvroSchema> children = new ArrayList<>();
            for (Object branch : branches) {
                children.add(parse(branch));
            }
            return of(Kind.UNION, children);
        }
        JsonObject type = JsonObject.of(json);
        return switch (type.text("type")) {
            case "array" -> annotated(type, of(Kind.ARRAY, List.of(parse(type.value("items")))));
            case "map" -> of(Kind.MAP, List.of(parse(type.value("values"))));
            case "enum" ->
                define(
                        type,
                        new AvroSchema(
                                Kind.ENUM,
                                List.of(),
                                type.list("symbols").stream()
                                        .map(String::valueOf)
                                        .toList(),
                                0));
            case "fixed" ->
                define(type, annotated(type, new AvroSchema(Kind.FIXED, List.of(), List.of(), (int)
                        type.number("size"))));
            case "record" -> define(type, parseRecord(type));
            default -> annotated(type, byName(type.text("type")));
        };
    }

    private static AvroSchema annotated(JsonObject type, AvroSchema schema) {
        String logicalType = type.findText("logicalType");
        return logicalType == null
                ? schema
                : schema.withLogicalType(logicalType, type.number("scale", 0), type.number("precision", 0));
    }

    private AvroSchema parseRecord(JsonObject type) {
        List<String> names = new ArrayList<>();
        List<Integer> ids = new ArrayList<>();
        List<AvroSchema> fields = new ArrayList<>();
        String outer = namespace;
        String name = fullName(type);
        namespace = name.substring(0, name.lastIndexOf('.') + 1);
        for (Object json : type.list("fields")) {
            JsonObject field = JsonObject.of(json);
            names.add(field.text("name"));
            ids.add(field.findValue("field-id") instanceof Long id ? id.intValue() : Field.NO_ID);
            fields.add(parse(field.value("type")));
        }
        namespace = outer;
        return new AvroSchema(fields, names, ids);
    }

    private AvroSchema byName(String name) {
        AvroSchema schema = switch (name) {
            case "null", "boolean", "int", "long", "float", "double", "bytes", "string" ->
                of(Kind.valueOf(name.toUpperCase(Locale.ROOT)), List.of());
            default -> named.getOrDefault(qualified(name, namespace), named.get(name));
        };
        if (schema == null) {
            throw new IllegalArgumentException("its schema uses the undefined or recursive type '" + name + "'");
        }
        return schema;
    }

    private AvroSchema define(JsonObject type, AvroSchema schema) {
        String name = fullName(type);
        if (named.put(name, schema) != null) {
            throw new IllegalArgumentException("its schema has two types named '" + name + "'");
        }
        return schema;
    }

    private String fullName(JsonObject type) {
        String own = type.findText("namespace");
        return qualified(type.text("name"), own == null ? namespace : own.isEmpty() ? "" : own + ".");
    }

    private static String qualified(String name, String prefix) {
        return name.contains(".") ? name : prefix + name;
    }

    private static AvroSchema of(Kind kind, List<AvroSchema> children) {
        return new AvroSchema(kind, children, List.of(), 0);
    }
}
