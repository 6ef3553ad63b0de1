package io.tarn.internal.schema;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.tarn.error.ErrorCode;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFeaturesTest {
    private static final TableName NAME = TableName.parse("db.t");

    @ParameterizedTest
    @CsvSource({
        "merge-engine, Deduplicate, true, true",
        "data-evolution.enabled, FALSE, true, true",
        "scan.manifest.parallelism, 2, true, true",
        "changelog-producer.ignore-delete, true, true, true",
        "blob-as-descriptor, true, true, true",
        "row-tracking.enabled, true, true, false",
        "pk-btree.index.columns, v, true, false",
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

    private static void check(boolean allowed, Runnable check, String... refusal) {
        if (allowed) {
            assertThatCode(check::run).doesNotThrowAnyException();
        } else {
            assertFails(ErrorCode.UNSUPPORTED, check::run, refusal);
        }
    }
}
