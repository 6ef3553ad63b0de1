package io.tarn.internal.s3;

import static io.tarn.testing.TableFixtures.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.Minio;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

final class S3SettingsTest {
    @Test
    void takesEverySpelling() {
        for (String spelled : List.of(
                "s3.access-key=a s3.secret-key=s s3.session.token=t s3.region=r s3.path-style-access=true",
                "s3.access.key=a s3.secret.key=s s3.security-token=t s3.endpoint.region=r s3.path.style.access=true",
                "fs.s3a.access.key=a s3a.secret.key=s hadoop.fs.s3a.session.token=t fs.s3a.endpoint.region=r fs.s3a.path.style.access=true")) {
            S3Settings settings = new S3Settings(options(spelled));
            assertThat(settings.credentials()).contains(AwsSessionCredentials.create("a", "s", "t"));
            assertThat(settings.region()).contains("r");
            assertThat(settings.usesPathStyle()).isTrue();
        }
        S3Settings bare = new S3Settings(options("s3.endpoint=s3.eu-west-1.amazonaws.com"));
        assertThat(bare.endpoint()).contains(URI.create("https://s3.eu-west-1.amazonaws.com"));
        assertThat(bare.region()).contains("eu-west-1");
    }

    @Test
    void refusesBadValuesWithoutRepeatingThem() {
        for (String bad : List.of(
                "s3.endpoint=http://a:hush@127.0.0.1",
                "s3.endpoint=http://hush|",
                "s3.secret-key=hush",
                "s3.access-key=a s3.secret-key=s s3.session.token=hush\nhush",
                "s3.encryption.algorithm=SSE-C s3.encryption.key=hush")) {
            assertThatThrownBy(() -> new S3Provider().open("s3", options(bad)))
                    .isInstanceOf(TarnException.class)
                    .hasMessageNotContaining("hush")
                    .hasNoCause();
        }
    }

    @Test
    void sendsTheTokenAndTheEncryption() throws IOException {
        try (Gateway gateway = new Gateway()) {
            Map<String, String> options = gateway.options();
            options.putAll(options("s3.session.token=t s3.encryption.algorithm=SSE-KMS s3.encryption.key=k"));
            List<String> sent = new CopyOnWriteArrayList<>();
            gateway.behave(call -> {
                List.of("security-token", "server-side-encryption", "server-side-encryption-aws-kms-key-id")
                        .forEach(name -> sent.add(call.header("x-amz-" + name)));
                call.succeed();
            });
            try (Storage storage = Storages.open(options)) {
                storage.replace(new Location("s3a://bucket/f"), new byte[1]);
            }
            assertThat(sent).containsExactly("t", "aws:kms", "k");
        }
    }

    @Test
    void takesCredentialsAndTheEndpointFromTheSdkAndThenStillProbes() throws IOException {
        try (Gateway gateway = new Gateway()) {
            Map<String, String> properties = Map.of(
                    "aws.accessKeyId",
                    Minio.ACCESS_KEY,
                    "aws.secretAccessKey",
                    Minio.SECRET_KEY,
                    "aws.endpointUrlS3",
                    gateway.endpoint());
            properties.forEach(System::setProperty);
            try (ObjectStore store = new ObjectStore(new S3Settings(Map.of()))) {
                ObjectName root = ObjectName.of(gateway.bucket.location());
                // Before any request, so that none can go elsewhere.
                assertThat(store.host(root)).isEqualTo("127.0.0.1");
                assertThat(new ExclusiveCreation(store).isAtomic(root)).isTrue();
                assertThat(gateway.requests).isNotEmpty();
            } finally {
                properties.keySet().forEach(System::clearProperty);
            }
        }
    }
}
