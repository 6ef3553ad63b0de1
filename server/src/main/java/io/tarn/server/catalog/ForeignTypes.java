package io.tarn.server.catalog;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonFile;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.options.Option;
import io.tarn.internal.rest.wire.ChangeJson;
import io.tarn.internal.schema.TypeJson;
import io.tarn.internal.schema.ViewJson;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableSchema;
import io.tarn.schema.View;
import io.tarn.storage.DelegatingStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets the core keep the metadata of a table with types that it lacks, such as VARIANT. On the way in, each such type
 * becomes a binary one with a length that stands for it, and on the way out it is itself again. One object serves one
 * request.
 */
public final class ForeignTypes {
    private static final int MAX_TYPES = 10_000;
    private static final int FIRST_LENGTH = Integer.MAX_VALUE - 1 - MAX_TYPES;
    private static final String NOT_NULL = " NOT NULL";
    private static final String TYPE = "type";
    private static final String FIELDS = "fields";
    private static final Pattern SCHEMA_FILE = Pattern.compile("schema-\\d+");
    private static final Pattern NESTED = Pattern.compile("(?s)(ARRAY|MULTISET|MAP|ROW)\\b.*");

    private final List<Object> hidden = new ArrayList<>();

    /** The fields of a schema or a row, for those who need no more than their names and their other types. */
    public static RowType fieldsOf(JsonObject owner) {
        return TypeJson.readFields(new ForeignTypes().hide(owner));
    }

    /** A view's definition after a change that leaves its fields alone. */
    public static Object changeView(JsonObject definition, UnaryOperator<View> change) {
        ForeignTypes types = new ForeignTypes();
        return types.reveal(JsonObject.of(ViewJson.toTree(change.apply(ViewJson.fromTree(types.hide(definition))))))
                .toMap();
    }

    /** For a schema that a table has already. */
    JsonObject hide(JsonObject schema) {
        return JsonObject.of(rewriteFields(schema, type -> isUsable(type) ? type : standIn(type)));
    }

    /** For new columns. Blobs and vectors need checks that only Paimon has, so the core still refuses them by name. */
    JsonObject hideNew(JsonObject schema) {
        return JsonObject.of(rewriteFields(schema, this::hideIfVariant));
    }

    List<SchemaChange> changes(List<?> trees) {
        return ChangeJson.schemaChanges(trees.stream()
                .map(tree -> {
                    Map<String, @Nullable Object> change = JsonObject.of(tree).toMap();
                    change.computeIfPresent("dataType", (key, type) -> rewrite(type, this::hideIfVariant));
                    return change;
                })
                .toList());
    }

    JsonObject reveal(JsonObject schema) {
        return JsonObject.of(rewriteFields(schema, type -> {
            int index = indexOf(TypeJson.read("", type));
            return index < 0 ? type : hidden.get(index);
        }));
    }

    /** Refuses what would need to know the values of a hidden type. */
    void check(RowType before, TableSchema after) {
        Map<Integer, Field> old = before.fields().stream().collect(Collectors.toMap(Field::id, field -> field));
        for (Field column : after.columns().fields()) {
            Field earlier = old.getOrDefault(column.id(), column);
            if (!earlier.type().equals(column.type())
                    || column.defaultValue() != null
                    || after.primaryKey().contains(column.name())
                    || after.partitionKeys().contains(column.name())
                    || Option.names(after.options().getOrDefault("bucket-key", ""))
                            .contains(column.name())) {
                Stream.of(earlier, column)
                        .flatMap(field -> within(field.type()))
                        .findFirst()
                        .ifPresent(type -> {
                            throw TarnException.unsupported(
                                    "The column '" + column.name() + "' holds " + nameOf(type)
                                            + ", which Tarn does not know. It can be no key, have no default, and get no other type.");
                        });
            }
        }
    }

    /** Storage whose schema files are read with stand-ins, and written without. */
    Storage translating(Storage storage) {
        return new DelegatingStorage() {
            @Override
            protected Storage of(Location location) {
                return storage;
            }

            @Override
            public Optional<byte[]> readIfExists(Location file) {
                return storage.readIfExists(file).map(content -> translated(file, content, schema -> hide(schema)));
            }

            @Override
            public boolean createExclusively(Location file, byte[] content) {
                return storage.createExclusively(file, translated(file, content, schema -> reveal(schema)));
            }

            @Override
            public void replace(Location file, byte[] content) {
                storage.replace(file, translated(file, content, schema -> reveal(schema)));
            }
        };
    }

    private byte[] translated(Location file, byte[] content, UnaryOperator<JsonObject> translation) {
        if (!file.parent().name().equals("schema")
                || !SCHEMA_FILE.matcher(file.name()).matches()) {
            return content;
        }
        JsonObject schema = JsonFile.read(file, content, Integer.MAX_VALUE, translation);
        return isEmpty() ? content : Json.writeIndented(schema.toMap());
    }

    private synchronized boolean isEmpty() {
        return hidden.isEmpty();
    }

    private Stream<Object> within(DataType type) {
        int index = indexOf(type);
        return index < 0 ? type.children().stream().flatMap(this::within) : Stream.of(hidden.get(index));
    }

    private Object hideIfVariant(Object type) {
        return nameOf(type).startsWith("VARIANT") || (nameOf(type).startsWith("VARBINARY") && !isUsable(type))
                ? standIn(type)
                : type;
    }

    /** A real type that looks like a stand-in is hidden too. */
    private static boolean isUsable(Object type) {
        try {
            return indexOf(TypeJson.read("", type)) < 0;
        } catch (TarnException e) {
            return false;
        }
    }

    private synchronized Object standIn(Object type) {
        if (!hidden.contains(type)) {
            if (hidden.size() == MAX_TYPES) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A table may have at most " + MAX_TYPES + " types that Tarn does not know.");
            }
            hidden.add(type);
        }
        return "VARBINARY(" + (FIRST_LENGTH + hidden.indexOf(type)) + ")"
                + (nameOf(type).endsWith(NOT_NULL) ? NOT_NULL : "");
    }

    private static int indexOf(DataType type) {
        return type instanceof ScalarType scalar
                        && scalar.kind() == TypeKind.VARBINARY
                        && scalar.precision() - FIRST_LENGTH < MAX_TYPES
                ? scalar.precision() - FIRST_LENGTH
                : -1;
    }

    private static String nameOf(Object type) {
        return (type instanceof String name ? name : JsonObject.of(type).text(TYPE))
                .strip()
                .toUpperCase(Locale.ROOT);
    }

    private static Map<String, @Nullable Object> rewriteFields(JsonObject owner, UnaryOperator<Object> leaf) {
        Map<String, @Nullable Object> members = owner.toMap();
        if (owner.findValue(FIELDS) != null) {
            members.put(
                    FIELDS,
                    owner.list(FIELDS).stream()
                            .map(JsonObject::of)
                            .map(field -> {
                                Map<String, @Nullable Object> copy = field.toMap();
                                copy.put(TYPE, rewrite(field.value(TYPE), leaf));
                                return copy;
                            })
                            .toList());
        }
        return members;
    }

    private static Object rewrite(Object type, UnaryOperator<Object> leaf) {
        if (type instanceof String || !NESTED.matcher(nameOf(type)).matches()) {
            return leaf.apply(type);
        }
        Map<String, @Nullable Object> members = rewriteFields(JsonObject.of(type), leaf);
        List.of("element", "key", "value")
                .forEach(part -> members.computeIfPresent(part, (key, child) -> rewrite(child, leaf)));
        return members;
    }
}
