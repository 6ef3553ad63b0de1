package io.tarn.internal.schema;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.tarn.error.ErrorCode;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionCheckTest {
    @ParameterizedTest
    @CsvSource({
        "buckets, 4, Did you mean 'bucket'?",
        "bukcet, 4, Did you mean 'bucket'?",
        "Bucket, 4, Did you mean 'bucket'?",
        "merge_engine, deduplicate, Did you mean 'merge-engine'?",
        "snapshot_num_retained_min, 4, Did you mean 'snapshot.num-retained.min'?",
        "bucket, four, a number of buckets",
        "snapshot.time-retained, soon, a duration",
        "merge-engine, newest, one of deduplicate",
        "snapshot.expire.limit, 9999999999, a whole number"
    })
    void slipsAreRefusedWithTheRemedy(String key, String value, String remedy) {
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> OptionCheck.check(Map.of(key, value), BucketOptions.ALL),
                key,
                remedy);
    }

    @ParameterizedTest
    @CsvSource({
        "snapshot.num-retained.max, 20",
        "owner, me",
        "budget, 5",
        "market, eu",
        "sink.parallelism, 2",
        "fields.v.stats-mode, full"
    })
    void otherKeysAreKept(String key, String value) {
        assertThatCode(() -> OptionCheck.check(Map.of(key, value), BucketOptions.ALL))
                .doesNotThrowAnyException();
    }
}
