package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.options.Option;
import io.tarn.internal.rest.wire.DlfSigning;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The options of {@code metastore=rest}. */
final class RestOptions {
    static final Option<String> PROVIDER =
            Option.text("token.provider", null, "REST: bear or dlf. By default, the one whose credentials are given.");
    static final Option<String> TOKEN = Option.text("token", null, "REST: the bearer token.");
    static final Option<String> TOKEN_FILE = Option.text(
            "tarn.token-path", null, "REST: a file with the bearer token, which may be renewed at any time.");
    static final Option<String> KEY_ID = Option.text("dlf.access-key-id", null, "DLF: the id of the access key.");
    static final Option<String> KEY_SECRET = Option.text("dlf.access-key-secret", null, "DLF: its secret.");
    static final Option<String> SECURITY_TOKEN =
            Option.text("dlf.security-token", null, "DLF: the token of a temporary key.");
    static final Option<String> KEY_FILE =
            Option.text("dlf.token-path", null, "DLF: a JSON file with the key, which may be renewed at any time.");
    static final Option<String> KEY_LOADER =
            Option.text("dlf.token-loader", null, "DLF: only local_file is supported.");
    static final Option<String> REGION =
            Option.text("dlf.region", null, "DLF: the region. By default it is taken from the server's name.");
    static final Option<DlfSigning.Algorithm> ALGORITHM = Option.choice(
            "dlf.signing-algorithm",
            DlfSigning.Algorithm.DEFAULT,
            "DLF: how requests are signed. A server with dlfnext in its name gets openapi.");
    static final Option<String> OSS_ENDPOINT =
            Option.text("dlf.oss-endpoint", null, "DLF: replaces the OSS endpoint that comes with a data token.");
    static final Option<String> PREFIX =
            Option.text("prefix", null, "REST: the catalog's part of each path. The server usually sets it.");
    static final Option<Boolean> DATA_TOKENS = Option.flag(
            "data-token.enabled",
            false,
            "REST: gets storage credentials for each table from the server, which usually sets this.");
    static final Option<String> CA_FILE = Option.text(
            "tarn.rest.ca-file", null, "REST: a PEM file with the authorities to trust for TLS, in place of Java's.");
    static final Option<Duration> TIMEOUT =
            Option.duration("tarn.rest.timeout", "3 min", "REST: how long one request may take.");
    static final Option<Integer> RETRIES = Option.integer(
            "tarn.rest.max-retries", "5", 0, "REST: how often a request is repeated where that is safe.");

    static final List<Option<?>> OPTIONS = List.of(
            PROVIDER,
            TOKEN,
            TOKEN_FILE,
            KEY_ID,
            KEY_SECRET,
            SECURITY_TOKEN,
            KEY_FILE,
            KEY_LOADER,
            REGION,
            ALGORITHM,
            OSS_ENDPOINT,
            PREFIX,
            DATA_TOKENS,
            CA_FILE,
            TIMEOUT,
            RETRIES);

    private static final String HEADER_PREFIX = "header.";

    private RestOptions() {}

    /** The server's address, without a slash at its end. It is never quoted in an error, since it may hold a password. */
    static URI address(Map<String, String> options) {
        String text = CatalogOptions.URI.find(options).orElse("").strip().replaceAll("/+$", "");
        if (!text.matches("https?://(\\[[\\p{XDigit}:.]+]|[a-zA-Z0-9][a-zA-Z0-9.-]*)(:\\d{1,5})?(/[\\w./~-]*)?")
                || URI.create(text).getHost() == null
                || URI.create(text).getPort() > 0xFFFF) {
            throw TarnException.invalidArgument(
                    "A REST catalog needs the option 'uri', such as https://catalog.example.com:10000, with no password or query in it.");
        }
        return URI.create(text);
    }

    /** By lower-case name. */
    static Map<String, String> headers(Map<String, String> options) {
        Map<String, String> headers = new TreeMap<>(Map.of("user-agent", "Tarn"));
        options.forEach((key, value) -> {
            if (key.startsWith(HEADER_PREFIX)) {
                headers.put(key.substring(HEADER_PREFIX.length()).toLowerCase(Locale.ROOT), value);
            }
        });
        return headers;
    }
}
