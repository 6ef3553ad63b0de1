package io.tarn.internal.rest.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.security.MessageDigest;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes and checks the request signatures of Alibaba Cloud's Data Lake Formation. Paths are raw, from {@code /v1} on. */
public final class DlfSigning {
    /** How far a request's date may be from the server's clock. */
    public static final Duration MAX_SKEW = Duration.ofMinutes(15);

    private static final String SERVICE = "/DlfNext/aliyun_v4_request";
    /** Paimon 1.3 signs a DELETE as if its body were {@code null}, and sends none. */
    private static final String MD5_OF_NULL = "N6YlnMDB2uKZp4Zkid/wvQ==";

    private static final String API_VERSION = "2026-01-18";
    private static final String CREDENTIAL =
            " Credential=(?<id>[^/,\\s]+)/(?<scope>\\d{8}/[^/,\\s]+" + SERVICE + "), ?";
    private static final String SIGNATURE = "Signature=(?<signature>\\S+)";
    private static final DateTimeFormatter COMPACT_DATE =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    /** The values of {@code dlf.signing-algorithm}. */
    public enum Algorithm {
        DEFAULT(SignedRequest.DEFAULT_SCHEME + CREDENTIAL + SIGNATURE),
        OPENAPI("acs (?<id>[^:\\s]+):(?<signature>\\S+)"),
        OPENAPI_V4(SignedRequest.V4_SCHEME + CREDENTIAL + "SignedHeaders=(?<names>[^,\\s]+), ?" + SIGNATURE);

        private final Pattern authorization;

        Algorithm(String authorization) {
            this.authorization = Pattern.compile(authorization);
        }
    }

    /** An access key, with the security token of a temporary one. */
    public record Key(String id, String secret, @Nullable String securityToken) {
        @Override
        public String toString() {
            return id;
        }
    }

    private final Algorithm algorithm;
    private final String region;

    public DlfSigning(Algorithm algorithm, String region) {
        this.algorithm = algorithm;
        this.region = region;
    }

    /**
     * The headers to send: the given ones, {@code authorization} and those that it covers, by lower-case name.
     *
     * @param given must hold {@code host} as it will be sent
     */
    public Map<String, String> sign(
            String method,
            String rawPath,
            @Nullable String rawQuery,
            Map<String, String> given,
            byte[] body,
            Key key,
            Instant now,
            String nonce) {
        SignedRequest request = SignedRequest.of(method, rawPath, rawQuery, given, body);
        Map<String, String> headers = request.headers();
        if (key.securityToken() != null) {
            headers.put(
                    algorithm == Algorithm.DEFAULT ? "x-dlf-security-token" : "x-acs-security-token",
                    key.securityToken());
        }
        if (body.length > 0) {
            headers.put("content-type", "application/json");
            if (algorithm != Algorithm.OPENAPI_V4) {
                headers.put("content-md5", request.bodyMd5());
            }
        }
        String scope = COMPACT_DATE.format(now).substring(0, 8) + "/" + region + SERVICE;
        String credential = " Credential=" + key.id() + "/" + scope;
        String authorization = switch (algorithm) {
            case DEFAULT -> {
                headers.putAll(Map.of(
                        "x-dlf-date",
                        COMPACT_DATE.format(now),
                        "x-dlf-version",
                        "v1",
                        "x-dlf-content-sha256",
                        SignedRequest.UNSIGNED));
                yield SignedRequest.DEFAULT_SCHEME + credential + ",Signature="
                        + request.defaultSignature(key.secret(), scope, SignedRequest::formEncoded);
            }
            case OPENAPI -> {
                headers.putAll(Map.of(
                        "accept",
                        "application/json",
                        "date",
                        HTTP_DATE.format(now),
                        "x-acs-signature-method",
                        "HMAC-SHA1",
                        "x-acs-signature-version",
                        "1.0",
                        "x-acs-signature-nonce",
                        nonce,
                        "x-acs-version",
                        API_VERSION));
                yield "acs " + key.id() + ":" + request.openApiSignature(key.secret());
            }
            case OPENAPI_V4 -> {
                headers.putAll(Map.of(
                        "x-acs-date",
                        now.truncatedTo(ChronoUnit.SECONDS).toString(),
                        "x-acs-content-sha256",
                        request.bodySha256(),
                        "x-acs-signature-nonce",
                        nonce,
                        "x-acs-version",
                        API_VERSION));
                List<String> names = headers.keySet().stream()
                        .filter(name -> name.startsWith("x-acs-") || name.equals("host") || name.equals("content-type"))
                        .toList();
                yield SignedRequest.V4_SCHEME + credential + ",SignedHeaders=" + String.join(";", names) + ",Signature="
                        + request.v4Signature(key.secret(), scope, names);
            }
        };
        headers.put("authorization", authorization);
        return headers;
    }

    /** The key that a request claims to be signed with; empty if the header is no DLF signature. */
    public static Optional<String> accessKeyId(String authorizationHeader) {
        return Arrays.stream(Algorithm.values())
                .map(algorithm -> algorithm.authorization.matcher(authorizationHeader))
                .filter(Matcher::matches)
                .map(parts -> parts.group("id"))
                .findFirst();
    }

    /**
     * Checks a request's signature, body digest and date. Signatures are compared in constant time.
     *
     * @param headers by name in any letter case
     * @throws TarnException with the code {@code UNAUTHENTICATED}
     */
    public static void verify(
            String method,
            String rawPath,
            @Nullable String rawQuery,
            Map<String, String> headers,
            byte[] body,
            String secret,
            Instant now) {
        SignedRequest request = SignedRequest.of(method, rawPath, rawQuery, headers, body);
        for (Algorithm algorithm : Algorithm.values()) {
            Matcher parts = algorithm.authorization.matcher(request.header("authorization"));
            if (parts.matches()) {
                try {
                    require(
                            isSigned(algorithm, parts, request, secret),
                            "its signature is wrong. Check the access key");
                    require(hasDigest(algorithm, request), "its body does not match its digest. Send it again");
                    require(
                            Duration.between(date(algorithm, request), now)
                                            .abs()
                                            .compareTo(MAX_SKEW)
                                    <= 0,
                            "its date is more than " + MAX_SKEW.toMinutes()
                                    + " minutes from the server's. Set the clock");
                    return;
                } catch (IllegalArgumentException | DateTimeException e) {
                    throw refusal("its date or its address is malformed. Check the client");
                }
            }
        }
        throw refusal("it has no DLF signature. Set 'token.provider' = 'dlf'");
    }

    private static boolean isSigned(Algorithm algorithm, Matcher parts, SignedRequest request, String secret) {
        List<String> expected = switch (algorithm) {
            // Paimon's Java and Python clients encode the query differently.
            case DEFAULT ->
                List.of(
                        request.defaultSignature(secret, parts.group("scope"), SignedRequest::formEncoded),
                        request.defaultSignature(secret, parts.group("scope"), SignedRequest::percentEncoded));
            case OPENAPI -> List.of(request.openApiSignature(secret));
            case OPENAPI_V4 -> {
                List<String> names = List.of(parts.group("names").split(";", -1));
                yield names.containsAll(List.of("host", "x-acs-date"))
                        ? List.of(request.v4Signature(secret, parts.group("scope"), names))
                        : List.of();
            }
        };
        byte[] given = parts.group("signature").getBytes(UTF_8);
        return expected.stream()
                        .filter(signature -> MessageDigest.isEqual(signature.getBytes(UTF_8), given))
                        .count()
                > 0;
    }

    /** The newest algorithm signs the body itself. */
    private static boolean hasDigest(Algorithm algorithm, SignedRequest request) {
        String digest = request.header("content-md5");
        return algorithm == Algorithm.OPENAPI_V4
                || digest.equals(request.bodyMd5())
                || (request.body().length == 0
                        && (digest.isEmpty() || (request.method().equals("DELETE") && digest.equals(MD5_OF_NULL))));
    }

    private static Instant date(Algorithm algorithm, SignedRequest request) {
        return switch (algorithm) {
            case DEFAULT -> COMPACT_DATE.parse(request.header("x-dlf-date"), Instant::from);
            case OPENAPI -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(request.header("date"), Instant::from);
            case OPENAPI_V4 -> Instant.parse(request.header("x-acs-date"));
        };
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw refusal(otherwise);
        }
    }

    private static TarnException refusal(String reason) {
        return new TarnException(ErrorCode.UNAUTHENTICATED, "The request is refused: " + reason + ".");
    }
}
