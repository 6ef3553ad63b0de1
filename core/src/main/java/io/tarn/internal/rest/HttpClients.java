package io.tarn.internal.rest;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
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
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;

/** One HTTP client for each set of trusted authorities, because Java 17 cannot close one. None follows a redirect, so credentials go to one place only. */
final class HttpClients {
    /** With no certificates, Java's own are trusted. */
    private static final Map<List<Certificate>, HttpClient> BY_TRUST = new ConcurrentHashMap<>();

    private HttpClients() {}

    /** Setting up TLS takes a tenth of a second, so plain HTTP gets a context that is never used. */
    private static final class Plain extends SSLContext {
        static final HttpClient CLIENT = builder()
                .sslContext(new Plain())
                .sslParameters(new SSLParameters())
                .build();

        private Plain() {
            super(null, null, "none");
        }
    }

    static HttpClient of(URI server, Map<String, String> options) {
        List<Certificate> authorities =
                RestOptions.CA_FILE.find(options).map(HttpClients::read).orElse(List.of());
        if (server.getScheme().equals("http")) {
            return Plain.CLIENT;
        }
        return BY_TRUST.computeIfAbsent(
                authorities,
                trusted -> (trusted.isEmpty() ? builder() : builder().sslContext(trusting(trusted))).build());
    }

    /** No step of an exchange blocks, and handing each to a pool would double the time of a call. */
    private static HttpClient.Builder builder() {
        return HttpClient.newBuilder()
                .executor(Runnable::run)
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(Duration.ofSeconds(10));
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
