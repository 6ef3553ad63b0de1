package io.tarn.server.http;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.stream.Stream;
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

    /** Whether only this machine can connect. */
    public boolean isLoopback() {
        try {
            return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "There is no host '" + host + "'. Give an address of this machine.", e);
        }
    }

    @Override
    public String toString() {
        return (keyStore == null ? "http://" : "https://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + port;
    }
}
