package io.tarn.cli;

import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.RestRequest;
import io.tarn.schema.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "dropped", description = "Lists and restores what was dropped in the last seven days.")
final class AdminDropped {
    private static final String DROPPED = "dropped";

    @ParentCommand
    private AdminCommand admin;

    @Command(description = "Lists the tables, views and functions that you can restore.")
    void list() {
        AdminSession session = admin.open();
        session.print(
                "name type dropped dropped_by purged id",
                all(session),
                json -> List.of(
                        nameOf(json),
                        json.text("type").toLowerCase(Locale.ROOT),
                        AdminSession.time(json, "droppedAt"),
                        json.text("droppedBy"),
                        AdminSession.time(json, "purgeAt"),
                        json.text("id")));
    }

    @Command(description = "Restores one, with its grants and policies.")
    void restore(
            @Parameters(paramLabel = "NAME", description = "Its name, or its id if several had that name.")
                    String given,
            @Option(names = "--as", paramLabel = "NAME", description = "Give it this name.") @Nullable String newName) {
        AdminSession session = admin.open();
        TableName name = TableName.parse(given);
        List<JsonObject> matches = all(session).stream()
                .filter(json -> json.text("id").equals(given) || nameOf(json).equals(name))
                .toList();
        if (matches.size() != 1) {
            throw TarnException.invalidArgument(
                    matches.isEmpty()
                            ? "There is no " + given + " that you can restore. See tarn admin dropped list."
                            : given + " was dropped " + matches.size()
                                    + " times. Give an id from tarn admin dropped list.");
        }
        TableName destination = newName == null ? nameOf(matches.get(0)) : TableName.parse(newName);
        session.post(
                session.catalogPath(DROPPED, matches.get(0).text("id"), "restore"),
                "destination",
                Map.of("database", destination.database(), "object", destination.table()));
        session.say("Restored " + destination + ".");
    }

    private static List<JsonObject> all(AdminSession session) {
        return session.list(RestRequest.get(session.catalogPath(DROPPED)), DROPPED).stream()
                .sorted(Comparator.comparingLong(json -> json.number("droppedAt")))
                .toList();
    }

    private static TableName nameOf(JsonObject json) {
        return new TableName(json.text("database"), json.text("name"));
    }
}
