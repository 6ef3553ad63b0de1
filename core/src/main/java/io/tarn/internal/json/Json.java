package io.tarn.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between JSON text and trees of maps, lists, strings, numbers and booleans. */
public final class Json {
    /** A member that is written as null, where a null would be left out. */
    public static final Object NULL = new Object();

    private static final JsonFactory FACTORY = new JsonFactory();

    private Json() {}

    /**
     * Parses one value. Whole numbers become {@code Long}s. Null members are left out of objects.
     *
     * @throws IllegalArgumentException if the text is malformed, or nested more than 1000 deep
     */
    public static Object parse(byte[] text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            Object value = parser.nextToken() == null ? null : readValue(parser);
            if (value == null || parser.nextToken() != null) {
                throw new IllegalArgumentException("it is not one JSON value");
            }
            return value;
        } catch (IOException e) {
            String reason = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new IllegalArgumentException("its JSON is malformed (" + reason + ")", e);
        }
    }

    /** An object from names and values in turn. */
    public static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            members.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return members;
    }

    /** Writes a tree on one line, leaving out null members. */
    public static byte[] write(Object tree) {
        return write(tree, false);
    }

    /** The same, as a string. */
    public static String text(Object tree) {
        return new String(write(tree), UTF_8);
    }

    /** Writes a tree for people to read, leaving out null members. */
    public static byte[] writeIndented(Object tree) {
        return write(tree, true);
    }

    private static byte[] write(Object tree, boolean indented) {
        ByteArrayOutputStream text = new ByteArrayOutputStream(1024);
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            writeValue(indented ? generator.useDefaultPrettyPrinter() : generator, tree);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }

    private static @Nullable Object readValue(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> members = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                Object value = readValue(parser);
                if (value != null) {
                    members.put(name, value);
                }
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(readValue(parser));
            }
            return elements;
        }
        return switch (token) {
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> (Object) parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> (Object) parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> (Object) parser.getBooleanValue();
            default -> null;
        };
    }

    private static void writeValue(JsonGenerator generator, Object value) throws IOException {
        if (value instanceof Map<?, ?> members) {
            generator.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                if (member.getValue() != null) {
                    generator.writeFieldName((String) member.getKey());
                    writeValue(generator, member.getValue());
                }
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> elements) {
            generator.writeStartArray();
            for (Object element : elements) {
                writeValue(generator, element);
            }
            generator.writeEndArray();
        } else {
            generator.writeObject(NULL.equals(value) ? null : value);
        }
    }
}
