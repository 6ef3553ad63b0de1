package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.RestRequest;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "token", description = "Issues, lists and revokes tokens and DLF keys.")
final class AdminTokens {
    private static final String CREDENTIALS = "credentials";

    @ParentCommand
    private AdminCommand admin;

    @Command(description = "Makes a token for a user, and prints it. It cannot be shown again.")
    void issue(
            @Parameters(paramLabel = "USER") String user,
            @Option(names = "--file", paramLabel = "FILE", description = "Write it to this new, private file instead.")
                    @Nullable
                    Path file,
            @Option(names = "--lifetime", paramLabel = "DURATION", description = "Such as 12h or 30d. Default: 90d.")
                    @Nullable
                    String lifetime,
            @Option(names = "--comment", paramLabel = "TEXT", description = "What it is for.") @Nullable String comment,
            @Option(names = "--dlf", description = "Make a DLF signing key, as JSON for 'dlf.token-path'.")
                    boolean dlf) {
        AdminSession session = admin.open();
        JsonObject issued = session.post(
                AdminSession.adminPath(CREDENTIALS),
                "principal",
                user,
                "lifetime",
                lifetime,
                "comment",
                comment,
                "dlf",
                dlf);
        String id = issued.text("id");
        String text = dlf
                ? new String(
                        Json.write(Json.object("AccessKeyId", id, "AccessKeySecret", issued.text("secret"))), UTF_8)
                : issued.text("secret");
        if (file == null) {
            session.console().out().println(text);
            session.console().out().flush();
        } else {
            try {
                Files.writeString(
                        Files.createFile(
                                file,
                                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))),
                        text + "\n");
            } catch (IOException e) {
                session.delete(AdminSession.adminPath(CREDENTIALS, id));
                throw new TarnException(
                        ErrorCode.STORAGE,
                        "Cannot write " + file
                                + (e instanceof FileAlreadyExistsException ? ": it exists" : " (" + e + ")")
                                + ". Choose another file.",
                        e);
            }
        }
        session.say("Issued " + id + " to " + user + ", until " + AdminSession.time(issued, "expiresAt") + "."
                + (file == null ? "" : " Use it with -c " + (dlf ? "dlf" : "tarn") + ".token-path=" + file));
    }

    @Command(description = "Lists tokens and keys, without their secrets.")
    void list(@Parameters(paramLabel = "USER", arity = "0..1") @Nullable String user) {
        AdminSession session = admin.open();
        session.print(
                "id user kind state issued expires comment",
                session
                        .list(
                                AdminSession.onlyOf(user, RestRequest.get(AdminSession.adminPath(CREDENTIALS))),
                                CREDENTIALS)
                        .stream()
                        .sorted(Comparator.comparingLong(json -> json.number("createdAt")))
                        .toList(),
                json -> List.of(
                        json.text("id"),
                        json.text("principal"),
                        json.text("kind").toLowerCase(Locale.ROOT),
                        state(json),
                        AdminSession.time(json, "createdAt"),
                        AdminSession.time(json, "expiresAt"),
                        json.text("comment")));
    }

    @Command(description = "Revokes a token or key.")
    void revoke(@Parameters(paramLabel = "ID", description = "As 'token list' shows it.") String id) {
        // A token given by mistake would end up in the audit log.
        if (!id.matches("\\p{XDigit}{20}")) {
            throw TarnException.invalidArgument("That is no token's id. Find it with tarn admin token list.");
        }
        AdminSession session = admin.open();
        session.delete(AdminSession.adminPath(CREDENTIALS, id));
        session.say("Revoked " + id + ".");
    }

    private static String state(JsonObject credential) {
        return credential.flag("revoked")
                ? "revoked"
                : credential.number("expiresAt") > System.currentTimeMillis() ? "valid" : "expired";
    }
}
