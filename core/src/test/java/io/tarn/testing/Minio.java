package io.tarn.testing;

import io.tarn.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.util.Map;

/** A MinIO server for this JVM, started on first use. */
public final class Minio {
    public static final String ACCESS_KEY = "tarntest";
    public static final String SECRET_KEY = "tarntest-secret";

    private static ServiceProcess server;
    private static int buckets;

    private Minio() {}

    /** An empty bucket, and the catalog options that reach it. They do not include {@code warehouse}. */
    public record Bucket(Location location, String endpoint, Map<String, String> options) {}

    public static synchronized Bucket newBucket() {
        if (server == null) {
            server = start();
        }
        String name = "bucket" + ++buckets;
        try {
            // On one drive, a directory is a bucket.
            Files.createDirectory(server.directory().resolve("data").resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String endpoint = endpoint(server);
        return new Bucket(
                new Location("s3://" + name),
                endpoint,
                Map.of(
                        "s3.endpoint",
                        endpoint,
                        "s3.access-key",
                        ACCESS_KEY,
                        "s3.secret-key",
                        SECRET_KEY,
                        "s3.path.style.access",
                        "true",
                        "s3.region",
                        "us-east-1"));
    }

    private static ServiceProcess start() {
        ServiceProcess process = new ServiceProcess("minio", "KILL");
        process.start(
                () -> isHealthy(process),
                Map.of(
                        "MINIO_ROOT_USER",
                        ACCESS_KEY,
                        "MINIO_ROOT_PASSWORD",
                        SECRET_KEY,
                        "MINIO_UPDATE",
                        "off",
                        "MINIO_BROWSER",
                        "off",
                        "MINIO_CALLHOME_ENABLE",
                        "off",
                        // Lets the data lie on the root disk.
                        "MINIO_CI_CD",
                        "on"),
                "minio",
                "server",
                "--quiet",
                "--certs-dir=certs",
                "--address=127.0.0.1:" + process.port(),
                process.directory().resolve("data").toString());
        return process;
    }

    private static boolean isHealthy(ServiceProcess process) throws IOException {
        URI health = URI.create(endpoint(process) + "/minio/health/cluster");
        return ((HttpURLConnection) health.toURL().openConnection(Proxy.NO_PROXY)).getResponseCode() == 200;
    }

    private static String endpoint(ServiceProcess process) {
        return "http://127.0.0.1:" + process.port();
    }
}
