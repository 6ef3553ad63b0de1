package io.tarn.cli;

import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.RestRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** What users and roles have in common. */
abstract class AdminPrincipals {
    private static final String PRINCIPALS = "principals";

    @ParentCommand
    AdminCommand admin;

    private final String noun;

    private AdminPrincipals(String noun) {
        this.noun = noun;
    }

    static final class Flags {
        @Option(names = "--administrator", negatable = true, description = "May do everything on the server.")
        private @Nullable Boolean administrator;

        @Option(
                names = "--trusted-engine",
                negatable = true,
                description = "Is trusted to apply row filters and masks, so gets storage credentials under them.")
        private @Nullable Boolean trustedEngine;
    }

    @Command(name = "user", description = "Lists, creates, alters and deletes users.")
    static final class Users extends AdminPrincipals {
        Users() {
            super("user");
        }
    }

    @Command(name = "role", description = "The same for roles, and gives them members.")
    static final class Roles extends AdminPrincipals {
        Roles() {
            super("role");
        }

        @Command(description = "Gives a user the role.")
        void add(@Parameters(paramLabel = "ROLE") String role, @Parameters(paramLabel = "USER") String user) {
            AdminSession session = admin.open();
            session.post(AdminSession.adminPath(PRINCIPALS, user, "roles", role));
            session.say("Added " + user + " to " + role + ".");
        }

        @Command(description = "Takes the role from a user.")
        void remove(@Parameters(paramLabel = "ROLE") String role, @Parameters(paramLabel = "USER") String user) {
            AdminSession session = admin.open();
            session.delete(AdminSession.adminPath(PRINCIPALS, user, "roles", role));
            session.say("Removed " + user + " from " + role + ".");
        }
    }

    @Command(description = "Lists them.")
    void list() {
        AdminSession session = admin.open();
        List<JsonObject> all = session.list(RestRequest.get(AdminSession.adminPath(PRINCIPALS)), PRINCIPALS);
        Map<String, List<String>> related = new HashMap<>();
        for (JsonObject user : all) {
            for (String role : user.texts("roles")) {
                related.computeIfAbsent(role, unused -> new ArrayList<>()).add(user.text("name"));
                related.computeIfAbsent(user.text("name"), unused -> new ArrayList<>())
                        .add(role);
            }
        }
        session.print(
                "name administrator trusted_engine " + (isRole() ? "members" : "roles"),
                all.stream()
                        .filter(json -> json.text("kind").equalsIgnoreCase(noun))
                        .toList(),
                json -> List.of(
                        json.text("name"),
                        json.flag("administrator"),
                        json.flag("trustedEngine"),
                        related.getOrDefault(json.text("name"), List.of())));
    }

    @Command(description = "Creates one, with no grants.")
    void create(@Parameters(paramLabel = "NAME") String name, @Mixin Flags flags) {
        AdminSession session = admin.open();
        session.post(
                AdminSession.adminPath(PRINCIPALS),
                "name",
                name,
                "role",
                isRole(),
                "administrator",
                flags.administrator,
                "trustedEngine",
                flags.trustedEngine);
        session.say("Created the " + noun + " " + name + ".");
    }

    @Command(description = "Makes one an administrator or a trusted engine, or no longer so.")
    void alter(@Parameters(paramLabel = "NAME") String name, @Mixin Flags flags) {
        AdminSession session = admin.open();
        session.post(
                AdminSession.adminPath(PRINCIPALS, name),
                "administrator",
                flags.administrator,
                "trustedEngine",
                flags.trustedEngine);
        session.say("Changed " + name + ".");
    }

    @Command(description = "Deletes one, with its tokens and grants.")
    void delete(@Parameters(paramLabel = "NAME") String name) {
        AdminSession session = admin.open();
        session.call(
                RestRequest.delete(AdminSession.adminPath(PRINCIPALS, name)).with("kind", noun));
        session.say("Deleted the " + noun + " " + name + ".");
    }

    private boolean isRole() {
        return this instanceof Roles;
    }
}
