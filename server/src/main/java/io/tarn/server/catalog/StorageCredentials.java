package io.tarn.server.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tarn.internal.options.Option;
import io.tarn.internal.s3.SessionIssuer;
import io.tarn.server.access.Caller;
import io.tarn.storage.Location;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Vends temporary S3 credentials that open one table's directory. */
public final class StorageCredentials {
    private static final Option<String> ROLE = Option.text(
            "sts.role-arn",
            null,
            "The role whose credentials are narrowed to one table. Amazon S3 needs it; MinIO does not.");
    private static final Option<String> ENDPOINT =
            Option.text("sts.endpoint", null, "The address of STS. By default that of S3, unless that is Amazon's.");
    private static final Option<Duration> DURATION = Option.duration(
            "sts.duration", "2 h", "How long vended credentials last. Paimon's clients need well over an hour.");
    private static final Option<Boolean> ENABLED =
            Option.flag("sts.enabled", true, "With false, clients must bring their own credentials for S3.");

    private static final Option<Boolean> BUCKET_CHECK = Option.flag(
            "sts.allow-bucket-check",
            false,
            "Lets writers ask whether the bucket exists, as pypaimon does before it writes. They can then list the names of all its files.");

    /** Paimon's clients ask again before every file operation once less than an hour is left. */
    private static final Duration MIN_REMAINING = Duration.ofMinutes(75);

    private static final int MAX_REMEMBERED = 100_000;

    private final SessionIssuer issuer;
    private final Duration duration;
    private final Cache<Scope, SessionIssuer.Session> issued;

    private record Scope(String principal, Location readable, List<Location> writable) {}

    private StorageCredentials(Map<String, String> options, Clock clock) {
        duration = DURATION.get(options);
        issuer = new SessionIssuer(options, ROLE.find(options), ENDPOINT.find(options), BUCKET_CHECK.get(options));
        issued = Caffeine.newBuilder()
                .maximumSize(MAX_REMEMBERED)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .expireAfterWrite(Collections.max(List.of(duration.minus(MIN_REMAINING), duration.dividedBy(10))))
                .build();
    }

    /** None where files are guarded by their own permissions. */
    static Optional<StorageCredentials> of(Location warehouse, Map<String, String> options, Clock clock) {
        return Places.isOnS3(warehouse) && ENABLED.get(options)
                ? Optional.of(new StorageCredentials(options, clock))
                : Optional.empty();
    }

    public SessionIssuer.Session forWriter(Caller caller, HostedTable table) {
        return issue(new Scope(caller.name(), table.location(), List.of(table.location())));
    }

    /** A reader records its progress as a consumer, and writes nothing else. */
    public SessionIssuer.Session forReader(Caller caller, HostedTable table) {
        List<Location> consumers = table.entry().hasSnapshots()
                ? Stream.of(table.main(), table)
                        .map(branch -> branch.root().child("consumer"))
                        .distinct()
                        .toList()
                : List.of();
        return issue(new Scope(caller.name(), table.location(), consumers));
    }

    private SessionIssuer.Session issue(Scope scope) {
        return issued.get(
                scope, unused -> issuer.issue(scope.principal(), scope.readable(), scope.writable(), duration));
    }

    void close() {
        issuer.close();
    }
}
