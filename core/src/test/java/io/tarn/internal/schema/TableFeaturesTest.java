package io.tarn.internal.schema;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.tarn.error.ErrorCode;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.testing.ManualPage;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TableFeaturesTest {
    private static final TableName NAME = TableName.parse("db.t");

    /** Each {@code key=value} in the manual's table of features, with what its row says. */
    static List<Arguments> inTheManual() {
        return Pattern.compile("(?m)^\\|.*\\|(.*)\\| (yes|no) \\| (yes|no) \\|$")
                .matcher(ManualPage.read("docs/compatibility.md").text())
                .results()
                .flatMap(row -> Pattern.compile("`([^`=]+)=([^`]+)`")
                        .matcher(row.group(1))
                        .results()
                        .map(option -> Arguments.of(
                                option.group(1),
                                option.group(2),
                                row.group(2).equals("yes"),
                                row.group(3).equals("yes"))))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("inTheManual")
    void theManualSaysWhatIsRefused(String key, String value, boolean readable, boolean writable) {
        anOptionIsRefusedOnlyWhereItMatters(key, value, readable, writable);
    }

    @ParameterizedTest
    @CsvSource({
        "merge-engine, Deduplicate, true, true",
        "data-evolution.enabled, FALSE, true, true",
        "scan.manifest.parallelism, 2, true, true",
        "changelog-producer.ignore-delete, true, true, true",
        "blob-as-descriptor, true, true, true",
        "orc.encrypt, key:v, true, false",
        "blob-descriptor-field, v, false, false",
        "blob-view-field, v, false, false",
        "video-frame-field, v, false, false",
        "vector-field, v, false, false",
        "vector.file.format, lance, false, false",
        "scan.fallback-snapshot-branch, b, false, false",
        "scan.fallback-delta-branch, b, false, false",
        "branch, b, false, false",
        "blob-field, v, false, false",
        "type, format-table, false, false"
    })
    void anOptionIsRefusedOnlyWhereItMatters(String key, String value, boolean readable, boolean writable) {
        TableSchema schema = SchemaFactory.create(
                TableDefinition.of(Field.of("k", DataTypes.INT), Field.of("v", DataTypes.INT))
                        .withPrimaryKey("k")
                        .withOption(key, value),
                0);

        check(readable, () -> TableFeatures.checkReadable(NAME, schema), "Cannot read db.t", key, value);
        check(writable, () -> TableFeatures.checkWritable(NAME, schema), "Cannot write db.t", key, value);
    }

    @Test
    void partitionsWithoutAStableDirectoryAreRefused() {
        for (DataType type : List.of(DataTypes.BYTES, DataTypes.timestampLtz(3))) {
            TableSchema schema = SchemaFactory.create(
                    TableDefinition.of(Field.of("v", DataTypes.INT), Field.of("p", type))
                            .partitionedBy("p")
                            .withOption("partition.legacy-name", "false"),
                    0);

            check(false, () -> TableFeatures.checkReadable(NAME, schema), "partition columns", "'p'");
            check(false, () -> TableFeatures.checkWritable(NAME, schema), "partition columns", "'p'");
        }
    }

    private static void check(boolean allowed, Runnable check, String... refusal) {
        if (allowed) {
            assertThatCode(check::run).doesNotThrowAnyException();
        } else {
            assertFails(ErrorCode.UNSUPPORTED, check::run, refusal);
        }
    }
}
