package io.tarn.cli;

import io.tarn.error.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a command finds a REST server and its token. */
final class ServerOptions {
    private ServerOptions() {}

    /** The given options, with the address and token of the server that runs on a directory where they lack their own. */
    static Map<String, String> of(TarnCommand tarn, @Nullable Path directory) {
        Path data = Objects.requireNonNullElse(directory, Path.of(ServeCommand.DEFAULT_DATA));
        Map<String, String> options = tarn.givenOptions();
        if (!options.getOrDefault("metastore", "rest").equalsIgnoreCase("rest")) {
            throw TarnException.invalidArgument(
                    "This command needs a REST server, and the options name another kind of catalog. Choose another profile.");
        }
        boolean hasCredentials =
                options.keySet().stream().anyMatch(key -> key.matches("token|tarn\\.token-path|dlf\\..*"));
        String token = tarn.console().environment().getOrDefault(ServeCommand.ADMIN_TOKEN_VARIABLE, "");
        String local = localAddress(data);
        String uri = options.computeIfAbsent("uri", unused -> local);
        if (!hasCredentials && !token.isBlank()) {
            options.put("token", token);
        } else if (!hasCredentials) {
            Path file = data.resolve("admin-token");
            // The local server's token goes to no other.
            if (!uri.equals(local) || !Files.exists(file)) {
                throw TarnException.invalidArgument(
                        "There is no token for " + (uri.equals(local) ? "a server in " + data : "that server")
                                + ". Set " + ServeCommand.ADMIN_TOKEN_VARIABLE
                                + ", choose a profile, or name the directory of a local tarn serve with --data.");
            }
            options.put("tarn.token-path", file.toAbsolutePath().toString());
        }
        return options;
    }

    /** Only the port is taken from the file, so that one which merely lies in this directory sends no token off the machine. */
    private static String localAddress(Path data) {
        try {
            Matcher address = Pattern.compile("(https?://)(?:(localhost|\\[::1])|.*)(:\\d{1,5})")
                    .matcher(Files.readString(data.resolve("address")).strip());
            if (address.matches()) {
                return address.group(1) + Objects.requireNonNullElse(address.group(2), "127.0.0.1") + address.group(3);
            }
        } catch (IOException e) {
            // No server has run there.
        }
        return "http://127.0.0.1:" + ServeCommand.DEFAULT_PORT;
    }
}
