package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** One HTTP client for each set of trusted authorities, because Java 17 cannot close one. None follows a redirect, so credentials go to one place only. */
final class HttpClients {
    /** With no certificates, Java's own are trusted. */
    private static final Map<List<Certificate>, HttpClient> BY_TRUST = new ConcurrentHashMap<>();

    private HttpClients() {}

    static HttpClient of(Map<String, String> options) {
        return BY_TRUST.computeIfAbsent(
                RestOptions.CA_FILE.find(options).map(HttpClients::read).orElse(List.of()), trusted -> {
                    HttpClient.Builder builder = HttpClient.newBuilder()
                            .version(HttpClient.Version.HTTP_1_1)
                            .followRedirects(HttpClient.Redirect.NEVER)
                            .connectTimeout(Duration.ofSeconds(10));
                    return (trusted.isEmpty() ? builder : builder.sslContext(trusting(trusted))).build();
                });
    }

    private static List<Certificate> read(String file) {
        String refusal =
                "Cannot read certificates from " + file + ". Set '" + RestOptions.CA_FILE.key() + "' to a PEM file.";
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            List<Certificate> certificates =
                    List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(in));
            if (certificates.isEmpty()) {
                throw TarnException.invalidArgument(refusal);
            }
            return certificates;
        } catch (IOException | GeneralSecurityException e) {
            throw new TarnException(ErrorCode.INVALID_ARGUMENT, refusal, e);
        }
    }

    private static SSLContext trusting(List<Certificate> certificates) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : certificates) {
                store.setCertificateEntry(String.valueOf(store.size()), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
