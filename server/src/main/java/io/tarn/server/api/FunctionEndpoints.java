package io.tarn.server.api;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.access.Access;
import io.tarn.server.access.ResourceType;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.ForeignTypes;
import io.tarn.server.http.ApiException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions. The server keeps their definitions for engines, and never runs or reads them. */
record FunctionEndpoints(Services services) {
    private static final Pattern NAME = Pattern.compile("(?=.*[A-Za-z])[\\w.-]+");

    void addTo(Routes routes) {
        routes.database("POST", "/functions", Access.CREATEFUNCTION, (call, database) -> {
            JsonObject body = call.body();
            String name = call.noting(body.text("name"));
            if (!NAME.matcher(name).matches()) {
                throw TarnException.invalidArgument(
                        "A function's name takes letters, digits, dots, underscores and hyphens, with at least one letter.");
            }
            Map<String, @Nullable Object> definitions =
                    body.object("definitions").toMap();
            definitions.replaceAll((engine, tree) -> definition(JsonObject.of(tree)));
            services.entries()
                    .create(
                            call.caller(),
                            database,
                            ResourceType.FUNCTION,
                            name,
                            Json.object(
                                    "inputParams",
                                    parameters(body, "inputParams"),
                                    "returnParams",
                                    parameters(body, "returnParams"),
                                    "deterministic",
                                    body.flag("deterministic", false),
                                    "definitions",
                                    definitions,
                                    "comment",
                                    body.findText("comment"),
                                    "options",
                                    body.textMap("options")));
            return Routes.DONE;
        });
        routes.entry("GET", ResourceType.FUNCTION, Access.SELECT, (call, function) -> describe(function));
        routes.entry("POST", ResourceType.FUNCTION, Access.ALTER, (call, function) -> {
            services.entries()
                    .edit(
                            call.caller(),
                            function,
                            json -> changed(json, call.body().list("changes")));
            return Routes.DONE;
        });
        routes.entry("DELETE", ResourceType.FUNCTION, Access.DROP, (call, function) -> {
            services.entries().drop(call.caller(), function);
            return Routes.DONE;
        });
    }

    static Object describe(Entry function) {
        Map<String, @Nullable Object> tree =
                Json.object("uuid", function.id(), "name", function.name().table());
        tree.putAll(function.json().toMap());
        return function.authorship().addTo(tree);
    }

    /** One function of the wrong shape would fail everybody's listing. */
    private static @Nullable Object parameters(JsonObject function, String member) {
        Object fields = function.findValue(member);
        if (fields != null) {
            ForeignTypes.fieldsOf(JsonObject.of(Map.of("fields", fields)));
        }
        return fields;
    }

    private static Object definition(JsonObject definition) {
        if (!List.of("file", "sql", "lambda").contains(definition.text("type"))) {
            throw new IllegalArgumentException("a definition's 'type' takes file, sql or lambda");
        }
        return definition.toMap();
    }

    private static Object changed(JsonObject function, List<?> changes) {
        Map<String, @Nullable Object> tree = function.toMap();
        Map<String, @Nullable Object> definitions =
                function.object("definitions").toMap();
        Map<String, String> options = function.textMap("options");
        for (Object element : changes) {
            JsonObject change = JsonObject.of(element);
            String action = change.text("action");
            switch (action) {
                case "setOption" -> options.put(change.text("key"), change.text("value"));
                case "removeOption" -> options.remove(change.text("key"));
                case "updateComment" -> tree.put("comment", change.findText("comment"));
                case "addDefinition", "updateDefinition", "dropDefinition" -> {
                    String name = change.text("name");
                    if (definitions.containsKey(name) == action.equals("addDefinition")) {
                        throw definitions.containsKey(name)
                                ? ApiException.taken("DEFINITION", name)
                                : ApiException.missing("DEFINITION", name);
                    }
                    definitions.compute(
                            name,
                            (key, old) ->
                                    action.equals("dropDefinition") ? null : definition(change.object("definition")));
                }
                default -> throw TarnException.unsupported("A function has no change '" + action + "'.");
            }
        }
        tree.putAll(Map.of("definitions", definitions, "options", options));
        return tree;
    }
}
