package io.tarn.internal.s3;

import io.tarn.error.TarnException;
import io.tarn.storage.Storage;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.BooleanSupplier;
import software.amazon.awssdk.core.SdkPlugin;
import software.amazon.awssdk.http.auth.spi.signer.HttpSigner;
import software.amazon.awssdk.services.s3.S3ServiceClientConfiguration;
import software.amazon.awssdk.services.s3.auth.scheme.S3AuthSchemeProvider;

/**
 * A deletion that the store refuses if it arrives late. S3 honours a signature for 15 minutes, so this one is dated almost
 * that far back, by the store's clock. A condition on the objects would be simpler, but not all stores check one.
 */
record TimelyDeletion(ObjectStore store) {
    private static final Duration SIGNATURE_LIFE = Duration.ofMinutes(15);

    boolean deleteIf(List<ObjectName> names, BooleanSupplier isWanted) {
        ObjectName directory = names.get(0).parent();
        Instant deadline = store.now(directory).plus(Storage.DELETION_WINDOW);
        if (!isWanted.getAsBoolean()) {
            return false;
        }
        try {
            store.delete(names, request -> request.addPlugin(signingAt(deadline.minus(SIGNATURE_LIFE))));
        } catch (TarnException e) {
            if (!S3Failures.hasStatus(e, S3Failures.FORBIDDEN)) {
                throw e;
            }
            if (!store.now(directory).isBefore(deadline)) {
                return false;
            }
            // It was not late: this store's signatures have a shorter life, or the next error will say what is wrong.
            store.delete(names);
        }
        return true;
    }

    private static SdkPlugin signingAt(Instant time) {
        Clock clock = Clock.fixed(time, ZoneOffset.UTC);
        return configuration -> {
            var s3 = (S3ServiceClientConfiguration.Builder) configuration;
            S3AuthSchemeProvider usual = s3.authSchemeProvider();
            s3.authSchemeProvider(request -> usual.resolveAuthScheme(request).stream()
                    .map(scheme -> scheme.toBuilder()
                            .putSignerProperty(HttpSigner.SIGNING_CLOCK, clock)
                            .build())
                    .toList());
        };
    }
}
