package io.tarn.internal.rest.wire;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.internal.schema.TypeJson;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.ViewChange;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code changes[]} of tables and views. An unknown action is refused as {@code UNSUPPORTED}. */
public final class ChangeJson {
    private static final String ACTION = "action";
    private static final String PATH = "fieldNames";

    private ChangeJson() {}

    /** One action may become two changes. */
    public static List<SchemaChange> schemaChanges(List<?> trees) {
        return trees.stream()
                .flatMap(tree -> schemaChange(JsonObject.of(tree)).stream())
                .toList();
    }

    public static List<ViewChange> viewChanges(List<?> trees) {
        return trees.stream().map(tree -> viewChange(JsonObject.of(tree))).toList();
    }

    public static List<Object> schemaChangeTrees(List<SchemaChange> changes) {
        List<Object> trees = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            if (!(changes.get(i) instanceof SchemaChange.Add add)) {
                trees.add(tree(changes.get(i)));
                continue;
            }
            Field field = add.field();
            List<String> path = Stream.concat(add.parent().stream(), Stream.of(field.name()))
                    .toList();
            // Only addColumn can place a nested field on every server.
            Object move = i + 1 < changes.size() ? moveOf(changes.get(i + 1), path) : null;
            i += move == null ? 0 : 1;
            trees.add(Json.object(
                    ACTION,
                    "addColumn",
                    PATH,
                    path,
                    "dataType",
                    typeTree(field.type()),
                    "comment",
                    field.description(),
                    "move",
                    move));
            if (field.defaultValue() != null) {
                trees.add(tree(new SchemaChange.SetDefault(path, field.defaultValue())));
            }
        }
        return trees;
    }

    public static List<Object> viewChangeTrees(List<ViewChange> changes) {
        return changes.stream().map(ChangeJson::tree).toList();
    }

    private static List<SchemaChange> schemaChange(JsonObject json) {
        return switch (json.text(ACTION)) {
            case "setOption" -> List.of(new SchemaChange.SetOption(json.text("key"), json.text("value")));
            case "removeOption" -> List.of(new SchemaChange.ResetOption(json.text("key")));
            case "updateComment" -> List.of(new SchemaChange.SetTableComment(json.findText("comment")));
            case "addColumn" -> addition(json);
            case "renameColumn" -> List.of(new SchemaChange.Rename(path(json), json.text("newName")));
            case "dropColumn" -> List.of(new SchemaChange.Drop(path(json)));
            case "updateColumnType" -> retyping(json);
            case "updateColumnNullability" ->
                List.of(new SchemaChange.SetNullable(path(json), json.flag("newNullability")));
            case "updateColumnComment" -> List.of(new SchemaChange.SetComment(path(json), json.findText("newComment")));
            case "updateColumnDefaultValue" ->
                List.of(new SchemaChange.SetDefault(path(json), json.findText("newDefaultValue")));
            case "updateColumnPosition" -> {
                JsonObject move = json.object("move");
                yield List.of(move(json.findValue(PATH) == null ? List.of(move.text("fieldName")) : path(json), move));
            }
            case "dropPrimaryKey" -> List.of(new SchemaChange.DropPrimaryKey());
            default -> throw unknown(json);
        };
    }

    private static List<SchemaChange> addition(JsonObject json) {
        List<String> path = path(json);
        String name = path.get(path.size() - 1);
        Field field = new Field(
                Field.NO_ID, name, TypeJson.read(name, json.value("dataType")), json.findText("comment"), null);
        SchemaChange add = new SchemaChange.Add(path.subList(0, path.size() - 1), field);
        return json.findValue("move") == null ? List.of(add) : List.of(add, move(path, json.object("move")));
    }

    private static List<SchemaChange> retyping(JsonObject json) {
        List<String> path = path(json);
        DataType type = TypeJson.read(String.join(".", path), json.value("newDataType"));
        SchemaChange retype = new SchemaChange.Retype(path, type);
        return json.flag("keepNullability", false)
                ? List.of(retype)
                : List.of(retype, new SchemaChange.SetNullable(path, type.nullable()));
    }

    private static SchemaChange move(List<String> path, JsonObject move) {
        return switch (move.text("type")) {
            case "FIRST" -> new SchemaChange.Move(path, null);
            case "AFTER" -> new SchemaChange.Move(path, move.text("referenceFieldName"));
            case "BEFORE" -> new SchemaChange.MoveBefore(path, move.text("referenceFieldName"));
            case "LAST" -> new SchemaChange.MoveBefore(path, null);
            default -> throw new IllegalArgumentException("a move's 'type' is not FIRST, AFTER, BEFORE or LAST");
        };
    }

    private static List<String> path(JsonObject json) {
        List<String> path = json.texts(PATH);
        if (path.isEmpty()) {
            throw new IllegalArgumentException("'" + PATH + "' is empty");
        }
        return path;
    }

    private static ViewChange viewChange(JsonObject json) {
        return switch (json.text(ACTION)) {
            case "setOption" -> new ViewChange.SetOption(json.text("key"), json.text("value"));
            case "removeOption" -> new ViewChange.ResetOption(json.text("key"));
            case "updateComment" -> new ViewChange.SetComment(json.findText("comment"));
            case "addDialect" -> new ViewChange.AddDialect(json.text("dialect"), json.text("query"));
            case "updateDialect" -> new ViewChange.UpdateDialect(json.text("dialect"), json.text("query"));
            case "dropDialect" -> new ViewChange.DropDialect(json.text("dialect"));
            default -> throw unknown(json);
        };
    }

    private static TarnException unknown(JsonObject json) {
        return TarnException.unsupported("Tarn does not know the change '" + json.text(ACTION) + "'. Leave it out.");
    }

    private static Object tree(SchemaChange change) {
        if (change instanceof SchemaChange.SetOption set) {
            return Json.object(ACTION, "setOption", "key", set.key(), "value", set.value());
        } else if (change instanceof SchemaChange.ResetOption reset) {
            return Json.object(ACTION, "removeOption", "key", reset.key());
        } else if (change instanceof SchemaChange.SetTableComment set) {
            return Json.object(ACTION, "updateComment", "comment", set.comment());
        } else if (change instanceof SchemaChange.Rename rename) {
            return Json.object(ACTION, "renameColumn", PATH, rename.path(), "newName", rename.name());
        } else if (change instanceof SchemaChange.Drop drop) {
            return Json.object(ACTION, "dropColumn", PATH, drop.path());
        } else if (change instanceof SchemaChange.Retype retype) {
            return Json.object(
                    ACTION,
                    "updateColumnType",
                    PATH,
                    retype.path(),
                    "newDataType",
                    typeTree(retype.type()),
                    "keepNullability",
                    true);
        } else if (change instanceof SchemaChange.SetNullable set) {
            return Json.object(ACTION, "updateColumnNullability", PATH, set.path(), "newNullability", set.nullable());
        } else if (change instanceof SchemaChange.SetComment set) {
            return Json.object(ACTION, "updateColumnComment", PATH, set.path(), "newComment", set.comment());
        } else if (change instanceof SchemaChange.SetDefault set) {
            return Json.object(ACTION, "updateColumnDefaultValue", PATH, set.path(), "newDefaultValue", set.value());
        } else if (change instanceof SchemaChange.DropPrimaryKey) {
            return Json.object(ACTION, "dropPrimaryKey");
        }
        List<String> path =
                change instanceof SchemaChange.Move move ? move.path() : ((SchemaChange.MoveBefore) change).path();
        // The path is Tarn's addition. Other servers look for a column with the dotted name, and refuse.
        return Json.object(
                ACTION,
                "updateColumnPosition",
                "move",
                moveTree(change, String.join(".", path)),
                PATH,
                path.size() == 1 ? null : path);
    }

    private static @Nullable Object moveOf(SchemaChange change, List<String> path) {
        boolean moves = (change instanceof SchemaChange.Move move && move.path().equals(path))
                || (change instanceof SchemaChange.MoveBefore before
                        && before.path().equals(path));
        return moves ? moveTree(change, path.get(path.size() - 1)) : null;
    }

    private static Object moveTree(SchemaChange change, String name) {
        if (change instanceof SchemaChange.Move move) {
            return Json.object(
                    "fieldName",
                    name,
                    "referenceFieldName",
                    move.after(),
                    "type",
                    move.after() == null ? "FIRST" : "AFTER");
        }
        String before = ((SchemaChange.MoveBefore) change).before();
        return Json.object("fieldName", name, "referenceFieldName", before, "type", before == null ? "LAST" : "BEFORE");
    }

    private static Object typeTree(DataType type) {
        return TypeJson.write(
                SchemaFactory.numbered(RowType.of(Field.of("new", type))).typeAt(0));
    }

    private static Object tree(ViewChange change) {
        if (change instanceof ViewChange.AddDialect add) {
            return Json.object(ACTION, "addDialect", "dialect", add.dialect(), "query", add.query());
        } else if (change instanceof ViewChange.UpdateDialect update) {
            return Json.object(ACTION, "updateDialect", "dialect", update.dialect(), "query", update.query());
        } else if (change instanceof ViewChange.DropDialect drop) {
            return Json.object(ACTION, "dropDialect", "dialect", drop.dialect());
        } else if (change instanceof ViewChange.SetOption set) {
            return tree(new SchemaChange.SetOption(set.key(), set.value()));
        } else if (change instanceof ViewChange.ResetOption reset) {
            return tree(new SchemaChange.ResetOption(reset.key()));
        }
        return tree(new SchemaChange.SetTableComment(((ViewChange.SetComment) change).comment()));
    }
}
