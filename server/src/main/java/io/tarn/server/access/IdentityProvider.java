package io.tarn.server.access;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import io.tarn.error.TarnException;
import io.tarn.internal.json.JsonObject;
import io.tarn.server.http.ApiException;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Checks the JWTs of an OpenID Connect provider. Its users are {@code oidc:NAME} and its groups the roles
 * {@code oidc-group:NAME}, so that nobody there can take the name of a principal here.
 */
public final class IdentityProvider {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int MAX_DOCUMENT_BYTES = 1 << 20;

    private final Settings settings;
    private final Clock clock;
    private @Nullable DefaultJWTProcessor<SecurityContext> processor;
    private long nextAttemptMillis;

    /** Tokens must be from the issuer and for the audience. The claims name the user and its groups. */
    public record Settings(String issuer, String audience, String userClaim, String groupsClaim) {
        public Settings {
            requireSecure(issuer);
        }
    }

    record Identity(String user, List<String> roles) {}

    public IdentityProvider(Settings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
    }

    Optional<Identity> verify(String token) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            JWTClaimsSet claims = processor().process(jwt, null);
            String user = Objects.requireNonNullElse(claims.getStringClaim(settings.userClaim()), "");
            if (user.isBlank() || user.chars().anyMatch(Character::isISOControl)) {
                return Optional.empty();
            }
            Object groups = claims.getClaim(settings.groupsClaim());
            Stream<?> names = groups instanceof List<?> list ? list.stream() : Stream.ofNullable(groups);
            return Optional.of(new Identity(
                    "oidc:" + user, names.map(group -> "oidc-group:" + group).toList()));
        } catch (RateLimitReachedException e) {
            // Its key is unknown, and the provider's keys have only just been fetched.
            return Optional.empty();
        } catch (IOException | KeySourceException e) {
            LoggerFactory.getLogger(IdentityProvider.class)
                    .warn("Cannot get the keys of {}: {}", settings.issuer(), e.getMessage());
            throw unreachable();
        } catch (ParseException | BadJOSEException | JOSEException e) {
            return Optional.empty();
        }
    }

    /** Made on first use, so that the server starts while the provider is down. */
    private synchronized DefaultJWTProcessor<SecurityContext> processor() throws IOException {
        DefaultJWTProcessor<SecurityContext> ready = processor;
        if (ready == null) {
            DefaultResourceRetriever retriever =
                    new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_DOCUMENT_BYTES);
            URI keys = discoverKeys(retriever);
            ready = new DefaultJWTProcessor<>();
            ready.setJWSKeySelector(new JWSVerificationKeySelector<>(
                    Set.copyOf(JWSAlgorithm.Family.SIGNATURE),
                    JWKSourceBuilder.create(keys.toURL(), retriever)
                            .refreshAheadCache(false)
                            .build()));
            // Providers mark access tokens as JWT, as at+jwt, or not at all.
            ready.setJWSTypeVerifier((type, context) -> {});
            ready.setJWTClaimsSetVerifier(
                    new DefaultJWTClaimsVerifier<>(
                            settings.audience(),
                            new JWTClaimsSet.Builder().issuer(settings.issuer()).build(),
                            new HashSet<>(List.of("exp", settings.userClaim()))) {
                        @Override
                        @SuppressWarnings("JavaUtilDate")
                        protected java.util.Date currentTime() {
                            return java.util.Date.from(clock.instant());
                        }
                    });
            processor = ready;
        }
        return ready;
    }

    /** After a failure the provider is left alone for a while, so that requests do not queue up behind it. */
    private URI discoverKeys(DefaultResourceRetriever retriever) throws IOException {
        if (clock.millis() < nextAttemptMillis) {
            throw unreachable();
        }
        try {
            URI address = URI.create(settings.issuer().replaceAll("/$", "") + "/.well-known/openid-configuration");
            return requireSecure(
                    JsonObject.parse(retriever.retrieveResource(address.toURL()).getContent())
                            .text("jwks_uri"));
        } catch (IllegalArgumentException | TarnException e) {
            throw new IOException("its configuration is not usable. " + e.getMessage(), e);
        } finally {
            nextAttemptMillis = clock.millis() + TIMEOUT_MILLIS;
        }
    }

    private static ApiException unreachable() {
        return new ApiException(503, "The identity provider cannot be reached. Try again.");
    }

    private static URI requireSecure(String address) {
        if (!address.matches("https://[^\\s@]+|http://(localhost|127\\.0\\.0\\.1)(:\\d+)?(/\\S*)?")) {
            throw TarnException.invalidArgument(
                    "The identity provider's address must start with https://, unless it is on this machine.");
        }
        return URI.create(address);
    }
}
