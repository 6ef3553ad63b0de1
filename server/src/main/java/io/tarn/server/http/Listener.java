package io.tarn.server.http;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens.
 *
 * @param port 0 for any free one
 * @param keyStore a PKCS #12 file with the certificate and key for TLS
 */
public record Listener(String host, int port, @Nullable Path keyStore, String keyStorePassword) {
    public static Listener plain(String host, int port) {
        return new Listener(host, port, null, "");
    }

    @Override
    public String toString() {
        return (keyStore == null ? "http://" : "https://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + port;
    }
}
