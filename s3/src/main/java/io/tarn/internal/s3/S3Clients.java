package io.tarn.internal.s3;

import java.time.Duration;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Builds the SDK's client so that it starts quickly and suits other stores as well as Amazon's. */
final class S3Clients {
    private static final int MAX_ATTEMPTS = 5;

    private S3Clients() {}

    /** The provider is used only if the settings have credentials. */
    static S3Client open(S3Settings settings, AwsCredentialsProvider given) {
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Duration.ofSeconds(10))
                        .socketTimeout(Duration.ofSeconds(60)))
                .region(region(settings))
                .crossRegionAccessEnabled(settings.endpoint().isEmpty())
                .forcePathStyle(settings.usesPathStyle())
                // Many stores do not know the newer checksums.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .serviceConfiguration(service -> service.expectContinueEnabled(false))
                .overrideConfiguration(
                        client -> client.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(MAX_ATTEMPTS)
                                .build()));
        settings.endpoint().ifPresent(builder::endpointOverride);
        builder.credentialsProvider(
                settings.credentials().isPresent()
                        ? given
                        : DefaultCredentialsProvider.builder().build());
        return builder.build();
    }

    static Region region(S3Settings settings) {
        return settings.region().map(Region::of).orElseGet(S3Clients::ambientRegion);
    }

    /** The SDK's own chain would wait for EC2's metadata service. A wrong guess costs one redirect. */
    private static Region ambientRegion() {
        try {
            return new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
                    .getRegion();
        } catch (SdkClientException e) {
            return Region.US_EAST_1;
        }
    }
}
