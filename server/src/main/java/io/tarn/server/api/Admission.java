package io.tarn.server.api;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tarn.internal.rest.wire.DlfSigning;
import io.tarn.server.access.Authenticator;
import io.tarn.server.access.Caller;
import io.tarn.server.http.ApiException;
import io.tarn.server.http.Exchange;
import io.tarn.server.http.RateLimit;

/** Lets a request in if its credentials are valid and it keeps to the rate limits. Thread-safe. */
final class Admission {
    private static final int FAILURES_PER_SECOND = 1000;
    private static final int MAX_PROVEN = 100_000;

    private final Authenticator authenticator;
    private final RateLimit requests;
    /** By address, since checking wrong credentials costs a query. */
    private final RateLimit failures;
    /** Credentials that were valid when last used. They are always checked, so that a flood shuts out nobody who shares its proxy. */
    private final Cache<Integer, Boolean> proven =
            Caffeine.newBuilder().maximumSize(MAX_PROVEN).build();

    Admission(Authenticator authenticator, int requestsPerSecond) {
        this.authenticator = authenticator;
        requests = new RateLimit(requestsPerSecond);
        failures = new RateLimit(Math.min(requestsPerSecond, FAILURES_PER_SECOND));
    }

    Caller admit(Exchange exchange) {
        String header = exchange.header("Authorization");
        if (header == null) {
            throw unauthenticated();
        }
        // A collision earns only a check, so a weak hash does, and keeps no secret in memory.
        int credential = DlfSigning.accessKeyId(header).orElse(header).hashCode();
        boolean isProven = proven.getIfPresent(credential) != null;
        if (!isProven && failures.isSpent(exchange.address())) {
            throw new ApiException(
                    429,
                    "Too many requests with wrong credentials come from this address. Check yours, and try again.");
        }
        Caller caller;
        try {
            caller = authenticator.authenticate(exchange).orElseThrow(Admission::unauthenticated);
        } catch (RuntimeException e) {
            if (ApiException.of(e).status() == 401) {
                proven.invalidate(credential);
                failures.allows(exchange.address());
            }
            throw e;
        }
        if (!isProven) {
            proven.put(credential, true);
        }
        if (!requests.allows(caller.name())) {
            throw new ApiException(429, caller.name() + " has sent too many requests this second. Slow down.");
        }
        return caller;
    }

    private static ApiException unauthenticated() {
        return new ApiException(401, "The credentials are missing, wrong, expired or revoked.");
    }
}
