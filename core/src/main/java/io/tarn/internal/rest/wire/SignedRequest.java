package io.tarn.internal.rest.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a request that DLF signatures cover, and the three ways to sign them.
 *
 * @param headers by lower-case name, in order
 */
@SuppressWarnings("ArrayRecordComponent")
record SignedRequest(String method, String rawPath, String rawQuery, SortedMap<String, String> headers, byte[] body) {
    static final String UNSIGNED = "UNSIGNED-PAYLOAD";
    static final String DEFAULT_SCHEME = "DLF4-HMAC-SHA256";
    static final String V4_SCHEME = "ACS4-HMAC-SHA256";

    private static final Set<String> DEFAULT_HEADERS = Set.of(
            "content-md5",
            "content-type",
            "x-dlf-content-sha256",
            "x-dlf-date",
            "x-dlf-security-token",
            "x-dlf-version");

    static SignedRequest of(
            String method, String rawPath, @Nullable String rawQuery, Map<String, String> headers, byte[] body) {
        SortedMap<String, String> sorted = new TreeMap<>();
        headers.forEach((name, value) -> sorted.put(name.toLowerCase(Locale.ROOT), value.strip()));
        return new SignedRequest(method, rawPath, Objects.requireNonNullElse(rawQuery, ""), sorted, body);
    }

    static String formEncoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    static String percentEncoded(String text) {
        return formEncoded(text).replace("+", "%20").replace("*", "%2A").replace("%7E", "~");
    }

    String header(String name) {
        return headers.getOrDefault(name, "");
    }

    String bodyMd5() {
        return Base64.getEncoder().encodeToString(digest("MD5", body));
    }

    String bodySha256() {
        return sha256(body);
    }

    String defaultSignature(String secret, String scope, UnaryOperator<String> encoding) {
        List<String> names =
                headers.keySet().stream().filter(DEFAULT_HEADERS::contains).toList();
        String canonical = lines(method, rawPath, query(encoding, ""), headerLines(names) + UNSIGNED);
        return scoped(
                secret, scope, lines(DEFAULT_SCHEME, header("x-dlf-date"), scope, sha256(canonical.getBytes(UTF_8))));
    }

    String openApiSignature(String secret) {
        List<String> names = headers.keySet().stream()
                .filter(name -> name.startsWith("x-acs-"))
                .toList();
        String resource = URLDecoder.decode(rawPath, UTF_8) + (rawQuery.isEmpty() ? "" : "?" + query(text -> text, ""));
        String text = lines(
                method,
                header("accept"),
                header("content-md5"),
                header("content-type"),
                header("date"),
                headerLines(names) + resource);
        return Base64.getEncoder().encodeToString(hmac("HmacSHA1", secret.getBytes(UTF_8), text));
    }

    String v4Signature(String secret, String scope, List<String> names) {
        String canonical = lines(
                method,
                rawPath,
                query(SignedRequest::percentEncoded, "="),
                headerLines(names),
                String.join(";", names),
                bodySha256());
        return scoped(secret, scope, lines(V4_SCHEME, sha256(canonical.getBytes(UTF_8))));
    }

    private String query(UnaryOperator<String> encoding, String ifNoValue) {
        return Arrays.stream(rawQuery.split("&", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .map(pair -> Map.entry(
                        URLDecoder.decode(pair[0], UTF_8), pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8)))
                .sorted(Map.Entry.comparingByKey())
                .map(pair -> encoding.apply(pair.getKey())
                        + (pair.getValue().isEmpty() ? ifNoValue : "=" + encoding.apply(pair.getValue())))
                .collect(Collectors.joining("&"));
    }

    private String headerLines(List<String> names) {
        return names.stream().map(name -> name + ":" + header(name) + "\n").collect(Collectors.joining());
    }

    private static String lines(String... lines) {
        return String.join("\n", lines);
    }

    private static String scoped(String secret, String scope, String text) {
        byte[] key = ("aliyun_v4" + secret).getBytes(UTF_8);
        for (String part : scope.split("/", -1)) {
            key = hmac("HmacSHA256", key, part);
        }
        return HexFormat.of().formatHex(hmac("HmacSHA256", key, text));
    }

    private static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(digest("SHA-256", bytes));
    }

    private static byte[] digest(String algorithm, byte[] bytes) {
        try {
            return MessageDigest.getInstance(algorithm).digest(bytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] hmac(String algorithm, byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance(algorithm);
            mac.init(new SecretKeySpec(key, algorithm));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
