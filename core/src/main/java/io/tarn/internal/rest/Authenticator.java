package io.tarn.internal.rest;

import io.tarn.error.TarnException;
import java.net.URI;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Proves who sends a request. Thread-safe. */
interface Authenticator {
    /**
     * All the headers of one attempt, by lower-case name.
     *
     * @param secrets what must be taken out of an error's text
     */
    record Proof(Map<String, String> headers, List<String> secrets) {}

    Proof prove(RestRequest request, Map<String, String> headers);

    static Authenticator of(Map<String, String> options, URI address, Clock clock) {
        boolean hasDlfKey = Stream.of(RestOptions.KEY_ID, RestOptions.KEY_FILE, RestOptions.KEY_LOADER)
                .anyMatch(option -> option.find(options).isPresent());
        String provider = RestOptions.PROVIDER.find(options).orElse(hasDlfKey ? "dlf" : "bear");
        return switch (provider.strip().toLowerCase(Locale.ROOT)) {
            case "bear" -> bearer(options);
            case "dlf" -> new DlfAuthenticator(options, address, clock);
            default ->
                throw TarnException.invalidArgument("The option 'token.provider' takes bear (so spelled) or dlf.");
        };
    }

    private static Authenticator bearer(Map<String, String> options) {
        Optional<String> file = RestOptions.TOKEN_FILE.find(options);
        String fixed = RestOptions.TOKEN.find(options).orElse("").strip();
        if (file.isPresent() != fixed.isEmpty()) {
            throw TarnException.invalidArgument(
                    "A REST catalog needs credentials. Set one of the options 'token' and 'tarn.token-path'.");
        }
        Supplier<String> tokens =
                file.isEmpty() ? () -> fixed : new CredentialFile<>(file.get(), "one token", Authenticator::oneToken);
        return (request, headers) -> {
            String token = tokens.get();
            Map<String, String> all = new HashMap<>(headers);
            all.put("authorization", "Bearer " + token);
            return new Proof(all, List.of(token));
        };
    }

    private static String oneToken(String content) {
        if (!content.strip().matches("\\p{Graph}+")) {
            throw new IllegalArgumentException();
        }
        return content.strip();
    }
}
