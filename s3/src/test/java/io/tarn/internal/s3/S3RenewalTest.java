package io.tarn.internal.s3;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.storage.Location;
import io.tarn.storage.OutputFile;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.testing.Minio;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class S3RenewalTest {
    @Test
    void anOpenUploadGoesOnWithNewerCredentials() {
        Minio.Bucket bucket = Minio.newBucket();
        Map<String, String> stale = new HashMap<>(bucket.options());
        stale.put("s3.secret-key", "expired");
        Location file = bucket.location().child("file");

        try (Storage storage = Storages.open(stale)) {
            assertFails(ErrorCode.STORAGE, () -> storage.replace(file, new byte[1]), "denied");
            try (OutputFile output = storage.create(file)) {
                output.write(new byte[] {7});
                storage.renewCredentials(bucket.options());
            }

            assertThat(storage.read(file)).containsExactly(7);
        }
    }
}
