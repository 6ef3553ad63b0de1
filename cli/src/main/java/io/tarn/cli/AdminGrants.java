package io.tarn.cli;

import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.RestRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Granting, revoking and listing. */
final class AdminGrants {
    private static final String PERMISSIONS = "permissions";
    private static final String ACCESS_HELP =
            "One or more of select, update, alter, drop, grant, all, describe, list, createdatabase, createtable, createview and createfunction, with commas between them.";

    private AdminGrants() {}

    @Command(
            name = "grant",
            description = "Gives a user or role access to something.",
            sortOptions = false,
            customSynopsis = "tarn admin grant ACCESS --table TABLE --to PRINCIPAL [OPTIONS]")
    static final class Give implements Runnable {
        @ParentCommand
        private AdminCommand admin;

        @Parameters(paramLabel = "ACCESS", arity = "1", split = ",", hideParamSyntax = true, description = ACCESS_HELP)
        private List<String> accesses;

        @ArgGroup(multiplicity = "1")
        private GrantTarget target;

        @Option(names = "--to", paramLabel = "PRINCIPAL", required = true, description = "A user or a role.")
        private String principal;

        @Option(
                names = "--columns",
                paramLabel = "a,b",
                split = ",",
                hideParamSyntax = true,
                description = "With select: only these columns.")
        private @Nullable List<String> columns;

        @Option(
                names = "--except-columns",
                paramLabel = "a,b",
                split = ",",
                hideParamSyntax = true,
                description = "With select: all columns but these.")
        private @Nullable List<String> excluded;

        @Option(names = "--until", paramLabel = "TIME", description = "When it ends, such as 2030-01-31T12:00:00Z.")
        private @Nullable String until;

        @Override
        public void run() {
            AdminSession session = admin.open();
            boolean isWhole = columns == null && excluded == null;
            Map<String, String> resource = isWhole ? target.resource() : target.columnResource();
            for (String access : accesses) {
                session.post(
                        session.catalogPath(PERMISSIONS, "grant"),
                        "resource",
                        resource,
                        "access",
                        access,
                        "principal",
                        principal,
                        "expireTime",
                        until,
                        "columns",
                        isWhole ? null : Json.object("columnNames", columns, "excludedColumnNames", excluded));
                session.say("Granted " + describe(session, access, resource) + " to " + principal + ".");
            }
        }
    }

    @Command(
            name = "revoke",
            description = "Takes a grant back.",
            sortOptions = false,
            customSynopsis = "tarn admin revoke ACCESS --table TABLE --from PRINCIPAL [OPTIONS]")
    static final class Take implements Runnable {
        @ParentCommand
        private AdminCommand admin;

        @Parameters(
                paramLabel = "ACCESS",
                arity = "1",
                split = ",",
                hideParamSyntax = true,
                description = "As it was granted. On a table, select includes a grant on its columns.")
        private List<String> accesses;

        @ArgGroup(multiplicity = "1")
        private GrantTarget target;

        @Option(names = "--from", paramLabel = "PRINCIPAL", required = true, description = "A user or a role.")
        private String principal;

        @Override
        public void run() {
            AdminSession session = admin.open();
            List<JsonObject> held = find(session, target, principal);
            for (String access : accesses) {
                List<JsonObject> matches = held.stream()
                        .filter(grant -> grant.text("access").equalsIgnoreCase(access))
                        .toList();
                // The server ignores such a call, which would leave the access in place and look like a success.
                if (matches.isEmpty()) {
                    throw TarnException.notFound(
                            principal + " has no grant of " + describe(session, access, target.resource())
                                    + ". Its access may come from a role or a wider grant: see tarn admin grants.");
                }
                for (JsonObject grant : matches) {
                    Map<String, String> resource = grant.textMap("resource");
                    session.post(
                            session.catalogPath(PERMISSIONS, "revoke"),
                            "resource",
                            resource,
                            "access",
                            access,
                            "principal",
                            principal);
                    session.say("Revoked " + describe(session, access, resource) + " from " + principal + ".");
                }
            }
        }
    }

    @Command(
            name = "grants",
            description = "Lists the grants in a catalog: all, a principal's own, or those on one thing.",
            sortOptions = false,
            customSynopsis = "tarn admin grants [PRINCIPAL] [--table TABLE] [OPTIONS]")
    static final class Listing implements Runnable {
        @ParentCommand
        private AdminCommand admin;

        @Parameters(paramLabel = "PRINCIPAL", arity = "0..1", description = "A user or a role.")
        private @Nullable String principal;

        @ArgGroup
        private @Nullable GrantTarget target;

        @Override
        public void run() {
            AdminSession session = admin.open();
            session.print(
                    "principal access type name columns expires",
                    find(session, target, principal).stream()
                            .sorted(Comparator.comparing((JsonObject grant) -> grant.text("principal"))
                                    .thenComparing(grant -> nameOf(session, grant.textMap("resource"))))
                            .toList(),
                    grant -> List.of(
                            grant.text("principal"),
                            grant.text("access"),
                            grant.object("resource").text("type"),
                            nameOf(session, grant.textMap("resource")),
                            grant.findValue("columns") == null ? "" : columns(grant.object("columns")),
                            Objects.requireNonNullElse(grant.findText("expireTime"), "")));
        }
    }

    private static List<JsonObject> find(
            AdminSession session, @Nullable GrantTarget target, @Nullable String principal) {
        List<JsonObject> grants = new ArrayList<>();
        for (Map<String, String> resource : target == null ? List.of(Map.<String, String>of()) : target.resources()) {
            RestRequest request = AdminSession.onlyOf(principal, RestRequest.get(session.catalogPath(PERMISSIONS)));
            for (Map.Entry<String, String> part : resource.entrySet()) {
                request = request.with(part.getKey().equals("type") ? "resourceType" : part.getKey(), part.getValue());
            }
            grants.addAll(session.list(request, PERMISSIONS));
        }
        return grants;
    }

    private static String columns(JsonObject rule) {
        return rule.findValue("columnNames") == null
                ? "all but " + String.join(", ", rule.texts("excludedColumnNames"))
                : String.join(", ", rule.texts("columnNames"));
    }

    private static String describe(AdminSession session, String access, Map<String, String> resource) {
        return access.toUpperCase(Locale.ROOT) + " on " + resource.get("type") + " " + nameOf(session, resource);
    }

    private static String nameOf(AdminSession session, Map<String, String> resource) {
        return resource.containsKey("database")
                ? Stream.of("database", "table", "view", "function")
                        .filter(resource::containsKey)
                        .map(resource::get)
                        .collect(Collectors.joining("."))
                : session.catalog();
    }
}
