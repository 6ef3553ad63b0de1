package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.policy.RowCondition;
import io.tarn.internal.rest.RestRequest;
import io.tarn.internal.rest.wire.ConditionWriter;
import io.tarn.internal.rest.wire.PolicyJson;
import io.tarn.internal.schema.TypeJson;
import io.tarn.sql.PredicateText;
import io.tarn.sql.parse.Condition;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "policy", description = "Adds, lists and drops row filters and column masks.")
final class AdminPolicies {
    private static final String POLICIES = "policies";
    private static final String NULL_MASK = "{\"name\":\"NULL\"}";

    @ParentCommand
    private AdminCommand admin;

    @Command(description = "Shows a user or role only the rows that meet a condition.")
    void filter(
            @Parameters(paramLabel = "TABLE") String table,
            @Parameters(paramLabel = "PRINCIPAL") String principal,
            @Parameters(
                            paramLabel = "CONDITION",
                            description =
                                    "Columns compared with constants, such as \"region = 'EU' AND total < 100\", or the protocol's JSON.")
                    String condition) {
        AdminSession session = admin.open();
        String json = condition;
        if (!condition.strip().startsWith("{")) {
            RowType columns = columns(session, table);
            json = ConditionWriter.write(Condition.parse(condition, columns, "column"), columns);
        }
        session.post(
                session.tablePath(table, POLICIES), "principal", principal, "rowFilter", Map.of("predicate", json));
        session.say("Added a row filter on " + table + " for " + principal + ".");
    }

    @Command(description = "Shows a user or role NULL, or something else, in place of a column.")
    void mask(
            @Parameters(paramLabel = "TABLE") String table,
            @Parameters(paramLabel = "PRINCIPAL") String principal,
            @Parameters(paramLabel = "COLUMN") String column,
            @Option(names = "--text", paramLabel = "TEXT", description = "This text, in a column of text.") @Nullable
                    String text,
            @Option(
                            names = "--transform",
                            paramLabel = "JSON",
                            description = "The result of one of the protocol's transforms.")
                    @Nullable
                    String transform) {
        if (text != null && transform != null) {
            throw TarnException.invalidArgument("Give --text or --transform, not both.");
        }
        AdminSession session = admin.open();
        String json = text == null
                ? Objects.requireNonNullElse(transform, NULL_MASK)
                : new String(Json.write(Json.object("name", "CONCAT", "inputs", List.of(text))), UTF_8);
        session.post(
                session.tablePath(table, POLICIES),
                "principal",
                principal,
                "columnMask",
                Map.of("onColumn", column, "transform", json));
        session.say("Masked " + column + " of " + table + " for " + principal + ".");
    }

    @Command(description = "Lists a table's policies.")
    void list(@Parameters(paramLabel = "TABLE") String table) {
        AdminSession session = admin.open();
        RowType columns = columns(session, table);
        session.print(
                "principal kind column rule",
                session.list(RestRequest.get(session.tablePath(table, POLICIES)), POLICIES),
                policy -> {
                    if (policy.findValue("rowFilter") != null) {
                        return List.of(
                                policy.text("principal"),
                                "filter",
                                "",
                                readable(policy.object("rowFilter").text("predicate"), columns));
                    }
                    JsonObject mask = policy.object("columnMask");
                    return List.of(
                            policy.text("principal"),
                            "mask",
                            mask.text("onColumn"),
                            mask.text("transform").equals(NULL_MASK) ? "NULL" : mask.text("transform"));
                });
    }

    @Command(description = "Drops a row filter, or with COLUMN, a mask.")
    void drop(
            @Parameters(paramLabel = "TABLE") String table,
            @Parameters(paramLabel = "PRINCIPAL") String principal,
            @Parameters(paramLabel = "COLUMN", arity = "0..1") @Nullable String column) {
        AdminSession session = admin.open();
        session.post(
                session.tablePath(table, POLICIES, "drop"),
                "type",
                column == null ? "ROW_FILTER" : "COLUMN_MASKING",
                "principal",
                principal,
                "column",
                column);
        session.say("Dropped the " + (column == null ? "row filter" : "mask") + ".");
    }

    /** As JSON if it computes something, or no longer fits the table. */
    private static String readable(String filter, RowType columns) {
        try {
            RowCondition condition = PolicyJson.filter(filter, columns);
            return condition.computed().isEmpty() ? PredicateText.all(List.of(condition.predicate())) : filter;
        } catch (TarnException e) {
            return filter;
        }
    }

    private static RowType columns(AdminSession session, String table) {
        return session.server()
                .call(
                        RestRequest.get(session.tablePath(table)),
                        json -> TypeJson.readFields(JsonObject.of(Map.of(
                                "fields",
                                json.object("schema").list("fields").stream()
                                        .map(AdminPolicies::withKnownType)
                                        .toList()))));
    }

    /** A column of a type that Tarn lacks, such as VARIANT, must not stand in the way of filters on the others. */
    private static Object withKnownType(Object field) {
        JsonObject json = JsonObject.of(field);
        try {
            TypeJson.readFields(JsonObject.of(Map.of("fields", List.of(field))));
            return field;
        } catch (TarnException e) {
            return Map.of("id", json.number("id"), "name", json.text("name"), "type", "BYTES");
        }
    }
}
