package io.tarn.cli;

import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.RestRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The audit log, what maintenance has done, and who the caller is. */
final class AdminReports {
    private AdminReports() {}

    @Command(name = "audit", description = "Shows the audit log, newest first.")
    static final class Audit implements Runnable {
        @ParentCommand
        private AdminCommand admin;

        @Parameters(paramLabel = "USER", arity = "0..1", description = "Only what this user did.")
        private @Nullable String user;

        @Option(names = "--limit", paramLabel = "N", description = "Default: 50.")
        private int limit = 50;

        @Override
        public void run() {
            AdminSession session = admin.open();
            RestRequest request = AdminSession.onlyOf(user, RestRequest.get(AdminSession.adminPath("audit")));
            List<JsonObject> events = new ArrayList<>();
            for (String token = ""; token != null && events.size() < limit; ) {
                JsonObject page = session.call(request.with("maxResults", String.valueOf(limit - events.size()))
                        .with("pageToken", token));
                page.list("events").forEach(event -> events.add(JsonObject.of(event)));
                token = page.findText("nextPageToken");
            }
            session.print(
                    "time user status method target address request",
                    events,
                    json -> List.of(
                            AdminSession.time(json, "time"),
                            json.text("principal"),
                            json.number("status"),
                            json.text("action").split(" ", 2)[0],
                            json.text("target"),
                            json.text("address"),
                            json.text("requestId")));
        }
    }

    @Command(
            name = "maintenance",
            description = "Shows what the server has done for a table, and left undone, newest first.")
    static final class Maintenance implements Runnable {
        @ParentCommand
        private AdminCommand admin;

        @Parameters(paramLabel = "TABLE", description = TarnCommand.TABLE_HELP)
        private String table;

        @Override
        public void run() {
            AdminSession session = admin.open();

            session.print(
                    "time branch task outcome detail remedy",
                    session.list(RestRequest.get(session.tablePath(table, "maintenance")), "events"),
                    json -> List.of(
                            AdminSession.time(json, "time"),
                            json.text("branch"),
                            json.text("task").toLowerCase(Locale.ROOT),
                            json.text("outcome").toLowerCase(Locale.ROOT),
                            json.text("detail"),
                            Objects.requireNonNullElse(json.findText("remedy"), "")));
        }
    }

    @Command(name = "whoami", description = "Shows who the server takes you for.")
    static final class WhoAmI implements Runnable {
        @ParentCommand
        private AdminCommand admin;

        @Override
        public void run() {
            AdminSession session = admin.open();
            session.print(
                    "name administrator trusted_engine roles server",
                    List.of(session.call(RestRequest.get(AdminSession.adminPath("whoami")))),
                    json -> List.of(
                            json.text("name"),
                            json.flag("administrator"),
                            json.flag("trustedEngine"),
                            json.texts("roles"),
                            session.server().server()));
        }
    }
}
