package io.tarn.compat;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.error.ErrorCode;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paimon makes a table with a feature that Tarn lacks. Tarn names the feature and touches nothing. */
class UnbuiltFeatureTest extends BothEngines {
    private static final List<List<Object>> ROWS = List.of(row(1, 0, "+I"), row(2, 1, "+I"));

    /** The first option is the one that must be named. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FIXED_BUCKETS | false | primary-key.nullable=true
            FIXED_BUCKETS | true  | write.sequence-number-init-mode=snapshot
            FIXED_BUCKETS | true  | file.format.per.level=3:avro
            APPEND        | true  | row-tracking.enabled=true
            APPEND        | true  | clustering.incremental=true clustering.columns=k
            APPEND        | true  | metadata.iceberg.storage=table-location
            """)
    void anOptionIsRefused(TableKind kind, boolean readable, String options) throws Exception {
        TableDefinition definition = kind.simple();
        for (String option : options.split(" ", -1)) {
            definition = definition.withOption(option.split("=", -1)[0], option.split("=", -1)[1]);
        }
        check(definition, readable, "'" + options.split("=", -1)[0] + "'");
    }

    @Test
    void externalPathsAreOnlyRead() throws Exception {
        Map<String, String> options = Map.of(
                "data-file.external-paths",
                "file://" + warehouse.resolve("far away"),
                "data-file.external-paths.strategy",
                "round-robin");
        check(TableKind.FIXED_BUCKETS.simple().withOptions(options), true, "external paths");
    }

    @Test
    void aTypeThatTarnLacksIsNamed() throws Exception {
        paimon.create(NAME, TableKind.APPEND.simple());
        paimon.alter(NAME, SchemaChange.addColumn("doc", org.apache.paimon.types.DataTypes.VARIANT()));

        assertFails(ErrorCode.UNSUPPORTED, () -> tarn.read(NAME), "'doc'", "VARIANT");
    }

    private void check(TableDefinition definition, boolean readable, String feature) throws Exception {
        paimon.create(NAME, definition);
        paimon.write(NAME, Change.inserts(ROWS));
        List<Path> files = filesOf(NAME);

        if (readable) {
            assertBothRead(ROWS, Predicate.and());
            assertBothRead(ROWS.subList(1, 2), Predicate.equal("k", 2));
        } else {
            assertFails(ErrorCode.UNSUPPORTED, () -> tarn.read(NAME), feature);
        }
        assertFails(ErrorCode.UNSUPPORTED, () -> tarn.write(NAME, Change.inserts(ROWS)), feature);
        assertFails(ErrorCode.UNSUPPORTED, () -> tarn.compact(NAME), feature);
        assertFails(
                ErrorCode.UNSUPPORTED,
                () -> tarn.catalog().table(NAME).newCommit().overwriteAll().commit(),
                feature);
        assertThat(filesOf(NAME)).isEqualTo(files);
    }
}
