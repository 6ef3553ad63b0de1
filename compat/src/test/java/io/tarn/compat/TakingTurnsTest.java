package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.testing.RandomData;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class TakingTurnsTest extends BothEngines {
    /** Set {@code -Dtarn.seed} to try other data. */
    private static final long SEED = Long.getLong("tarn.seed", 1);

    @ParameterizedTest
    @EnumSource(TableKind.class)
    void onATableOfAllTypesThatTarnCreated(TableKind kind) throws Exception {
        SharedTable table = new SharedTable(NAME, kind.ofAllTypes(), SEED, tarn, paimon);
        table.takeTurns(40);
        table.verifyFiltersOnEveryColumn();
    }

    @ParameterizedTest
    @EnumSource(TableKind.class)
    void onATableOfAllTypesThatPaimonCreated(TableKind kind) throws Exception {
        new SharedTable(NAME, kind.ofAllTypes(), SEED + 1, paimon, tarn).takeTurns(40);
    }

    @ParameterizedTest
    @EnumSource(TableKind.class)
    void withPaimon13(TableKind kind) throws Exception {
        Engine old = OldPaimon.engine(warehouse);
        SharedTable table = new SharedTable(NAME, kind.ofAllTypes(), SEED + 2, old, tarn);
        table.takeTurns(40);

        assertThat(directoryOf(NAME).resolve("snapshot/snapshot-1")).content().doesNotContain("java-2.");
    }

    /** Files of a row or two make nearly every bound decide whether a file is read. */
    @Test
    void eachPrunesRightlyByTheOthersStatistics() throws Exception {
        TableDefinition definition = TableKind.APPEND.ofAllTypes().withOption("write-only", "true");
        SharedTable table = new SharedTable(NAME, definition, SEED, tarn, paimon);
        for (int i = 0; i < 3; i++) {
            table.write(tarn, 3);
            table.write(paimon, 3);
        }
        table.verifyFiltersOnEveryColumn();
        table.verifyFiltersOnEveryColumn();
    }

    static List<ScalarType> scalarTypes() {
        return RandomData.SCALAR_TYPES;
    }

    @ParameterizedTest
    @MethodSource("scalarTypes")
    void withEachTypeAsKeyAndPartition(ScalarType type) throws Exception {
        // Neither system can partition by binary values.
        DataType partitionType = type.kind().isBinary() ? DataTypes.INT : type;
        for (TableKind kind : List.of(TableKind.FIXED_BUCKETS, TableKind.DYNAMIC_BUCKETS)) {
            TableDefinition definition = kind.of(type, partitionType, List.of(Field.of("v", DataTypes.INT)));
            SharedTable table = new SharedTable(TableName.parse(kind.name()), definition, SEED, tarn, paimon);
            for (Engine engine : List.of(tarn, paimon, tarn)) {
                table.write(engine, 50);
            }
            table.verify();
            table.compact(kind == TableKind.FIXED_BUCKETS ? tarn : paimon);
            table.verify();
            table.verifyFiltersOnEveryColumn();
        }
    }

    @Test
    void withABucketKeyThatIsPartOfThePrimaryKeyInAnotherOrder() throws Exception {
        List<Field> more = List.of(Field.of("a", DataTypes.STRING), Field.of("b", DataTypes.timestamp(6)));
        TableDefinition definition = TableKind.FIXED_BUCKETS
                .of(DataTypes.INT, DataTypes.DATE, more)
                .withPrimaryKey("b", "p", "k", "a")
                .withOption("bucket-key", "a,b");

        new SharedTable(NAME, definition, SEED, tarn, paimon).takeTurns(30);
    }

    @ParameterizedTest
    @EnumSource(TableKind.class)
    void withoutPartitions(TableKind kind) throws Exception {
        new SharedTable(NAME, kind.simple().partitionedBy(), SEED, paimon, tarn).takeTurns(30);
    }

    @ParameterizedTest
    @CsvSource({
        "data-file.thin-mode, true",
        "data-file.path-directory, data/files",
        "index-file-in-data-file-dir, true",
        "manifest.compression, snappy",
        "manifest.compression, deflate",
        "metadata.stats-mode, none",
        "metadata.stats-dense-store, false",
        "file.compression, snappy",
        "file-index.bloom-filter.columns, v",
        "manifest.sidecar.enabled, true",
        "manifest.delete-file-drop-stats, true",
        "num-levels, 3"
    })
    void withAnOptionThatChangesTheFiles(String key, String value) throws Exception {
        new SharedTable(NAME, TableKind.DYNAMIC_BUCKETS.simple().withOption(key, value), SEED, paimon, tarn)
                .takeTurns(20);
    }

    @ParameterizedTest
    @EnumSource(TableKind.class)
    void acrossManifestMergingAndExpiry(TableKind kind) throws Exception {
        SharedTable table =
                new SharedTable(NAME, kind.simple().withOption("manifest.merge-min-count", "4"), SEED, tarn, paimon);
        for (Engine engine : List.of(tarn, paimon, tarn)) {
            for (int i = 0; i < 9; i++) {
                table.write(engine, 10);
            }
            assertThat(manifestCount()).as("manifests after %s merged", engine).isLessThan(9);
            table.verify();
            table.compact(engine);
            paimon.mergeManifests(NAME);
            table.verify();
            assertThat(paimon.expireAllButLatest(NAME)).isGreaterThan(8);
            table.verify();
            // Paimon deletes what the deltas name, so a file left over was replaced without a matching entry.
            assertThat(filesOf(NAME))
                    .filteredOn(file -> file.toString().endsWith(".parquet"))
                    .hasSize(paimon.table(NAME).store().newScan().plan().files().size());
        }
    }

    private int manifestCount() throws Exception {
        var table = paimon.table(NAME);
        return table.store()
                .manifestListFactory()
                .create()
                .readDataManifests(table.latestSnapshot().orElseThrow())
                .size();
    }
}
