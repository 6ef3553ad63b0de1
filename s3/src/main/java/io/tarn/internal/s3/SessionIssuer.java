package io.tarn.internal.s3;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.json.Json;
import io.tarn.storage.Location;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.StsClientBuilder;
import software.amazon.awssdk.services.sts.model.Credentials;

/** Asks STS for temporary credentials that a session policy limits to some directories. Thread-safe. */
public final class SessionIssuer implements AutoCloseable {
    /** Stores such as MinIO narrow the caller's own rights, and only want the ARN to look like one. */
    private static final String ANY_ROLE = "arn:aws:iam::000000000000:role/tarn";

    private static final int MAX_SESSION_NAME = 64;

    private final S3Settings settings;
    private final String role;
    private final Region region;
    private final StsClient client;
    private final boolean mayCheckBucket;

    /** Credentials, with the address of the store, under the option names that Tarn and both of Paimon's clients read. */
    public record Session(Map<String, String> options, long expiresAtMillis) {
        @Override
        public String toString() {
            return "a session until " + Instant.ofEpochMilli(expiresAtMillis);
        }
    }

    /** Signs its requests with the catalog's own credentials.
     *
     * @param mayCheckBucket whether writers may ask if the bucket exists, even where that lets them list it */
    public SessionIssuer(
            Map<String, String> catalogOptions,
            Optional<String> roleArn,
            Optional<String> endpoint,
            boolean mayCheckBucket) {
        this.mayCheckBucket = mayCheckBucket;
        settings = new S3Settings(catalogOptions);
        Optional<URI> ownStore =
                settings.endpoint().filter(uri -> !uri.getHost().contains(".amazonaws.com"));
        if (roleArn.isEmpty() && ownStore.isEmpty()) {
            throw TarnException.invalidArgument(
                    "To vend credentials for Amazon S3, set 'sts.role-arn'. To have clients bring their own, set 'sts.enabled' = 'false'.");
        }
        role = roleArn.orElse(ANY_ROLE);
        if (!role.matches("arn:[\\w-]+:.+")) {
            throw TarnException.invalidArgument(
                    "The option 'sts.role-arn' takes a role's ARN, such as " + ANY_ROLE + ".");
        }
        region = S3Clients.region(settings);
        StsClientBuilder builder = StsClient.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .region(region);
        endpoint.map(URI::create).or(() -> ownStore).ifPresent(builder::endpointOverride);
        settings.credentials().map(StaticCredentialsProvider::create).ifPresent(builder::credentialsProvider);
        client = builder.build();
    }

    /** Issues credentials that read one directory and write some.
     *
     * @param user shows in the store's access logs */
    public Session issue(String user, Location readable, List<Location> writable, Duration duration) {
        String name = ("tarn-" + user).replaceAll("[^\\w+=,.@-]", "_");
        String policy = policy(readable, writable);
        Credentials keys;
        try {
            keys = client.assumeRole(request -> request.roleArn(role)
                            .roleSessionName(name.substring(0, Math.min(name.length(), MAX_SESSION_NAME)))
                            .policy(policy)
                            .durationSeconds((int) duration.toSeconds()))
                    .credentials();
        } catch (SdkException e) {
            throw new TarnException(
                    ErrorCode.STORAGE,
                    "STS gave no credentials for " + readable + ". The server's log has the cause.",
                    e);
        }
        Map<String, String> options = new HashMap<>(Map.of(
                "s3.access-key",
                keys.accessKeyId(),
                "s3.secret-key",
                keys.secretAccessKey(),
                "s3.session.token",
                keys.sessionToken(),
                "s3.region",
                region.id(),
                "s3.endpoint.region",
                region.id(),
                "s3.path.style.access",
                String.valueOf(settings.usesPathStyle())));
        settings.endpoint().ifPresent(uri -> options.put("s3.endpoint", uri.toString()));
        return new Session(Map.copyOf(options), keys.expiration().toEpochMilli());
    }

    private String policy(Location readable, List<Location> writable) {
        ObjectName table = literal(readable);
        String bucket = "arn:" + role.split(":", -1)[1] + ":s3:::" + table.bucket();
        List<Object> statements = new ArrayList<>();
        // File systems look a directory up as a file first, under its key without the slash.
        statements.add(allow(
                List.of("s3:GetObject"), List.of(bucket + "/" + table.key(), bucket + "/" + table.prefix() + "*")));
        statements.add(allowListing(bucket, "StringLike", table.prefix() + "*"));
        statements.add(allow(List.of("s3:GetBucketLocation", "s3:HeadBucket"), List.of(bucket)));
        if (!writable.isEmpty()) {
            statements.add(allow(
                    List.of(
                            "s3:PutObject",
                            "s3:DeleteObject",
                            "s3:AbortMultipartUpload",
                            "s3:ListMultipartUploadParts"),
                    writable.stream()
                            .map(directory -> bucket + "/" + literal(directory).prefix() + "*")
                            .toList()));
        }
        if (writable.contains(readable) && table.key().contains("/")) {
            // Before it writes a file, Arrow puts a marker for every directory above it. These keys are those markers
            // alone.
            statements.add(allow(
                    List.of("s3:PutObject"),
                    Stream.iterate(table.parent(), above -> !above.isRoot(), ObjectName::parent)
                            .map(above -> bucket + "/" + above.prefix())
                            .toList()));
        }
        if (writable.contains(readable) && mayCheckBucket) {
            // To a policy, that question is a listing with no prefix.
            statements.add(allowListing(bucket, "Null", "true"));
        }
        String encryptionKey = settings.encryptionKeyId();
        if (encryptionKey != null && encryptionKey.startsWith("arn:")) {
            statements.add(allow(List.of("kms:Decrypt", "kms:GenerateDataKey"), List.of(encryptionKey)));
        }
        return Json.text(Map.of("Version", "2012-10-17", "Statement", statements));
    }

    private static Object allow(List<String> actions, List<String> resources) {
        return Map.of("Effect", "Allow", "Action", actions, "Resource", resources);
    }

    private static Object allowListing(String bucket, String testOfPrefix, String operand) {
        Object condition = Map.of(testOfPrefix, Map.of("s3:prefix", operand));
        return Map.of("Effect", "Allow", "Action", "s3:ListBucket", "Resource", bucket, "Condition", condition);
    }

    /** Not every store lets a policy escape its wildcards and variables. */
    private static ObjectName literal(Location directory) {
        if (directory.path().matches("(?s).*([*?]|\\$\\{).*")) {
            throw TarnException.invalidArgument("No credentials can be limited to " + directory
                    + ", since a policy reads its * ? or ${ as a pattern. Copy the rows into a new table.");
        }
        return ObjectName.of(directory);
    }

    @Override
    public void close() {
        client.close();
    }
}
