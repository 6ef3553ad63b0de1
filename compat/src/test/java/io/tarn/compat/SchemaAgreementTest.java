package io.tarn.compat;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.OptionCheck;
import io.tarn.internal.table.TableOptions;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.options.ConfigOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tarn creates the schema that Paimon would, and no table that Paimon would refuse. */
class SchemaAgreementTest extends BothEngines {
    @Test
    void bothStoreTheSameSchema() throws Exception {
        TableName other = TableName.parse("other");
        TableDefinition definition = TableKind.FIXED_BUCKETS
                .ofAllTypes()
                .withPrimaryKey()
                .withOption("primary-key", "p, k")
                .withComment("about");
        tarn.create(NAME, definition);
        paimon.create(other, definition);

        assertThat(tarn.catalog().table(NAME).schema())
                .usingRecursiveComparison()
                .ignoringFields("timeMillis")
                .isEqualTo(tarn.catalog().table(other).schema());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            APPEND          | bucket                        | 2
            APPEND          | bucket                        | -2
            APPEND          | bucket-key                    | k
            APPEND          | changelog-producer            | input
            APPEND          | full-compaction.delta-commits | 1
            APPEND          | partition                     | k
            APPEND          | auto-create                   | true
            APPEND          | snapshot.num-retained.max     | 3
            APPEND          | snapshot.num-retained.min     | 0
            APPEND          | changelog.num-retained.min    | 0
            APPEND          | changelog.num-retained.max    | 3
            APPEND          | file-index.bitmap.columns     | missing
            APPEND          | record-level.time-field       | missing
            APPEND          | sequence.field                | missing
            APPEND          | fields.missing.stats-mode     | full
            APPEND          | streaming-read-overwrite      | true
            APPEND          | primary-key.nullable          | true
            APPEND          | record-level.time-field       | v
            APPEND          | file-index.missing.columns    | v
            APPEND          | target-file-row-num           | 0
            FIXED_BUCKETS   | bucket                        | 0
            FIXED_BUCKETS   | bucket-key                    | v
            FIXED_BUCKETS   | bucket-key                    | p
            DYNAMIC_BUCKETS | bucket-key                    | k
            """)
    void tarnRefusesWhatPaimonRefuses(TableKind kind, String key, String value) {
        TableDefinition definition = kind.simple().withOption(key, value);

        assertThatThrownBy(() -> paimon.create(TableName.parse("other"), definition))
                .as("Paimon")
                .isInstanceOf(Exception.class);
        assertThatThrownBy(() -> tarn.create(NAME, definition))
                .as("Tarn")
                .isInstanceOf(TarnException.class)
                .hasMessageContaining(key);
        assertThat(tarn.catalog().tableExists(NAME)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"_KEY_a", "_SEQUENCE_NUMBER", "_VALUE_KIND", "_LEVEL", "_ROW_ID", "rowkind"})
    void bothReserveTheSameNames(String column) {
        TableDefinition definition = TableDefinition.of(Field.of(column, DataTypes.INT));

        assertThatThrownBy(() -> paimon.create(NAME, definition)).hasStackTraceContaining(column);
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> tarn.create(NAME, definition), column, "reserved");
    }

    /** Paimon declares the options of a column, and of a file format, elsewhere. */
    @Test
    void everyOptionIsPaimonsOrHasTarnsPrefix() {
        List<String> paimons =
                CoreOptions.getOptions().stream().map(ConfigOption::key).toList();

        assertThat(TableOptions.all())
                .map(Option::key)
                .filteredOn(key -> !paimons.contains(key))
                // Paimon takes this old spelling of write-only without listing it.
                .filteredOn(key -> !key.equals("write.compaction-skip"))
                .isNotEmpty()
                .allMatch(key -> key.matches("(tarn|fields|avro|csv|json|mosaic|orc|parquet|text)\\..+"));
    }

    @Test
    void noOptionOfPaimonIsTakenForASlip() {
        for (ConfigOption<?> option : CoreOptions.getOptions()) {
            try {
                OptionCheck.check(Map.of(option.key(), "?"), List.of());
            } catch (TarnException e) {
                assertThat(e).hasMessageStartingWith("The option '" + option.key() + "' cannot be '?'.");
            }
        }
    }
}
