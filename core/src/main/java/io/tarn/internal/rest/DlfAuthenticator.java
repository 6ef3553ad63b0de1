package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.wire.DlfSigning;
import java.net.URI;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Signs each request with an access key. */
final class DlfAuthenticator implements Authenticator {
    private static final Pattern REGION = Pattern.compile("(?:^|[.-])([a-z]{2}-[a-z]{4,}(?:-\\d+)?)(?:[.-]|$)");

    private final DlfSigning.Algorithm algorithm;
    private final DlfSigning signing;
    private final Supplier<DlfSigning.Key> keys;
    private final String host;
    private final Clock clock;

    DlfAuthenticator(Map<String, String> options, URI address, Clock clock) {
        this.clock = clock;
        keys = keys(options);
        boolean isOpenApi = !options.containsKey(RestOptions.ALGORITHM.key())
                && address.getHost().contains("dlfnext");
        algorithm = isOpenApi ? DlfSigning.Algorithm.OPENAPI : RestOptions.ALGORITHM.get(options);
        signing = new DlfSigning(algorithm, RestOptions.REGION.find(options).orElseGet(() -> guessRegion(address)));
        // The HTTP client leaves a scheme's usual port out of the header.
        boolean hasUsualPort = address.getPort() == (address.getScheme().equals("https") ? 443 : 80);
        host = hasUsualPort ? address.getHost() : address.getRawAuthority();
    }

    private String guessRegion(URI address) {
        Matcher region = REGION.matcher(address.getHost());
        if (region.find()) {
            return region.group(1);
        }
        if (algorithm == DlfSigning.Algorithm.OPENAPI) {
            return "";
        }
        throw TarnException.invalidArgument(
                "The name " + address.getHost() + " shows no region. Set the option 'dlf.region'.");
    }

    private static Supplier<DlfSigning.Key> keys(Map<String, String> options) {
        if (!RestOptions.KEY_LOADER.find(options).orElse("local_file").equals("local_file")) {
            throw TarnException.unsupported(
                    "Tarn supports no 'dlf.token-loader' but local_file. Have the key written to a file, and set 'dlf.token-path'.");
        }
        Optional<String> file = RestOptions.KEY_FILE.find(options);
        if (file.isPresent()) {
            return new CredentialFile<>(file.get(), "JSON that has AccessKeyId and AccessKeySecret", content -> {
                JsonObject json = JsonObject.parse(content);
                return new DlfSigning.Key(
                        json.text("AccessKeyId"), json.text("AccessKeySecret"), json.findText("SecurityToken"));
            });
        }
        DlfSigning.Key key = new DlfSigning.Key(
                RestOptions.KEY_ID.find(options).orElse(""),
                RestOptions.KEY_SECRET.find(options).orElse(""),
                RestOptions.SECURITY_TOKEN.find(options).orElse(null));
        if (key.id().isBlank() || key.secret().isBlank()) {
            throw TarnException.invalidArgument(
                    "DLF needs credentials. Set 'dlf.access-key-id' and 'dlf.access-key-secret', or 'dlf.token-path'.");
        }
        return () -> key;
    }

    @Override
    public Proof prove(RestRequest request, Map<String, String> headers) {
        DlfSigning.Key key = keys.get();
        Map<String, String> given = new HashMap<>(headers);
        given.put("host", host);
        if (algorithm == DlfSigning.Algorithm.OPENAPI_V4 && request.action() != null) {
            given.put("x-acs-action", request.action());
        }
        Map<String, String> signed = signing.sign(
                request.method(),
                request.path(),
                request.rawQuery(),
                given,
                request.content(),
                key,
                clock.instant(),
                UUID.randomUUID().toString());
        signed.remove("host");
        return new Proof(
                signed,
                Stream.of(key.secret(), key.securityToken(), signed.get("authorization"))
                        .filter(Objects::nonNull)
                        .toList());
    }
}
