package io.tarn.server.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tarn.internal.rest.wire.DlfSigning;
import io.tarn.server.http.Exchange;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds out who sent a request. What it learns is kept for a second, which is how long another server may miss a revocation. */
public final class Authenticator {
    private static final String BEARER = "Bearer ";
    private static final Duration MEMORY = Duration.ofSeconds(1);
    private static final int MAX_REMEMBERED = 100_000;

    private final Principals principals;
    private final Credentials credentials;
    private final Grants grants;
    private final Optional<IdentityProvider> provider;
    private final Clock clock;
    private volatile Cache<String, Optional<Caller>> remembered = newMemory();

    public Authenticator(
            Principals principals,
            Credentials credentials,
            Grants grants,
            Optional<IdentityProvider> provider,
            Clock clock) {
        this.principals = principals;
        this.credentials = credentials;
        this.grants = grants;
        this.provider = provider;
        this.clock = clock;
    }

    public Optional<Caller> authenticate(Exchange exchange) {
        String header = Objects.requireNonNullElse(exchange.header("Authorization"), "");
        if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            String token = header.substring(BEARER.length()).strip();
            String hash = Credentials.hash(token);
            return remembered.get(
                    hash,
                    unused -> credentials
                            .findBearer(hash)
                            .map(found -> caller(found.principal(), List.of()))
                            .or(() -> fromProvider(token)));
        }
        // The body is read only for a key that exists.
        return DlfSigning.accessKeyId(header)
                .flatMap(credentials::findSigningKey)
                .flatMap(key -> {
                    DlfSigning.verify(
                            exchange.method(),
                            exchange.rawPath(),
                            exchange.rawQuery(),
                            exchange.headers(),
                            exchange.bytes(),
                            key.text(),
                            clock.instant());
                    return remembered.get(
                            key.credential().id(),
                            unused -> Optional.of(caller(key.credential().principal(), List.of())));
                });
    }

    /** Comes after any change to credentials, principals or grants. A new cache, since a lookup under way may be older than the change. */
    public void forget() {
        remembered = newMemory();
    }

    private static Cache<String, Optional<Caller>> newMemory() {
        return Caffeine.newBuilder()
                .expireAfterWrite(MEMORY)
                .maximumSize(MAX_REMEMBERED)
                .build();
    }

    private Optional<Caller> fromProvider(String token) {
        return provider.filter(unused -> token.contains("."))
                .flatMap(known -> known.verify(token))
                .map(identity -> caller(identity.user(), identity.roles()));
    }

    private Caller caller(String user, List<String> moreRoles) {
        List<Principals.Principal> known = principals.withRoles(user, moreRoles);
        Set<String> identities = new TreeSet<>(List.of(user));
        known.forEach(principal -> identities.add(principal.name()));
        return new Caller(
                user,
                identities,
                known.stream().anyMatch(Principals.Principal::administrator),
                known.stream().anyMatch(Principals.Principal::trustedEngine),
                grants.wideGrants(identities));
    }
}
