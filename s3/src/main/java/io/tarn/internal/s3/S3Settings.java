package io.tarn.internal.s3;

import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** The catalog options for S3, under any of the prefixes that Paimon and Hadoop use, with hyphens or dots. */
final class S3Settings {
    /** The later one wins. */
    private static final List<String> PREFIXES = List.of("hadoop.fs.s3a.", "fs.s3a.", "s3a.", "s3.");

    private static final Pattern AWS_REGION =
            Pattern.compile("(?:^|[.-])([a-z]{2}(?:-[a-z]+)+-\\d+)\\.(?:vpce\\.)?amazonaws\\.com");

    private final Map<String, String> values = new HashMap<>();

    S3Settings(Map<String, String> catalogOptions) {
        for (String prefix : PREFIXES) {
            catalogOptions.forEach((key, value) -> {
                if (key.startsWith(prefix) && !value.isBlank()) {
                    values.put(key.substring(prefix.length()).replace('-', '.'), value.strip());
                }
            });
        }
        if (values.containsKey("assumed.role.arn")) {
            throw TarnException.unsupported(
                    "Tarn does not support the option 's3.assumed.role.arn'. Name the role in an AWS profile, and set AWS_PROFILE.");
        }
    }

    /** Absent if the SDK's chain is to find them. */
    Optional<AwsCredentials> credentials() {
        String access = secret("access.key");
        String secret = secret("secret.key");
        String token = secret("session.token", "security.token");
        if (access == null && secret == null && token == null) {
            return Optional.empty();
        }
        if (access == null || secret == null) {
            throw TarnException.invalidArgument(
                    "Set both 's3.access-key' and 's3.secret-key', or no S3 credentials at all.");
        }
        return Optional.of(
                token == null
                        ? AwsBasicCredentials.create(access, secret)
                        : AwsSessionCredentials.create(access, secret, token));
    }

    Optional<URI> endpoint() {
        return first("endpoint").map(spelled -> {
            String scheme = flag("connection.ssl.enabled", true) ? "https://" : "http://";
            try {
                URI uri = new URI(spelled.contains("://") ? spelled : scheme + spelled);
                if (uri.getHost() == null
                        || uri.getUserInfo() != null
                        || !uri.getScheme().matches("https?")) {
                    throw badEndpoint();
                }
                return uri;
            } catch (URISyntaxException e) {
                throw badEndpoint();
            }
        });
    }

    /** Without the value, which may hold a password. */
    private static TarnException badEndpoint() {
        return TarnException.invalidArgument(
                "The option 's3.endpoint' takes an address such as https://host:9000, without credentials.");
    }

    Optional<String> region() {
        return first("region", "endpoint.region")
                .or(() -> endpoint()
                        .map(uri -> AWS_REGION.matcher(uri.getHost()))
                        .filter(Matcher::find)
                        .map(found -> found.group(1)));
    }

    /** By default only where a bucket's name in front of the host could not resolve. */
    boolean usesPathStyle() {
        return flag(
                "path.style.access",
                endpoint().filter(uri -> !uri.getHost().contains(".")).isPresent());
    }

    @Nullable
    ServerSideEncryption encryption() {
        return first("encryption.algorithm", "server.side.encryption.algorithm")
                .map(name -> switch (name.toUpperCase(Locale.ROOT)) {
                    case "AES256", "SSE-S3" -> ServerSideEncryption.AES256;
                    case "SSE-KMS" -> ServerSideEncryption.AWS_KMS;
                    case "DSSE-KMS" -> ServerSideEncryption.AWS_KMS_DSSE;
                    default ->
                        throw TarnException.unsupported(
                                "Tarn does not support this 's3.encryption.algorithm'. Use AES256, SSE-KMS or DSSE-KMS.");
                })
                .orElse(null);
    }

    @Nullable
    String encryptionKeyId() {
        ServerSideEncryption encryption = encryption();
        return encryption == null || encryption == ServerSideEncryption.AES256
                ? null
                : first("encryption.key", "server.side.encryption.key").orElse(null);
    }

    /** The HTTP client would quote a header that it refuses. */
    private @Nullable String secret(String... names) {
        Optional<String> value = first(names);
        if (value.isPresent() && value.get().chars().anyMatch(Character::isISOControl)) {
            throw TarnException.invalidArgument(
                    "The option 's3." + names[0] + "' holds a line break or control character. Remove it.");
        }
        return value.orElse(null);
    }

    private boolean flag(String name, boolean byDefault) {
        return first(name)
                .map(text -> Option.flag(name, byDefault, "").parse("s3." + name, text))
                .orElse(byDefault);
    }

    private Optional<String> first(String... names) {
        return Arrays.stream(names).filter(values::containsKey).findFirst().map(values::get);
    }
}
