package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.schema.SchemaFactory;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.ThreeValuedLogic;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.schema.SchemaChange;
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

    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE"})
    void filtersFindNanAndBothZerosInFilesOfEither(TypeKind kind) throws Exception {
        ScalarType type = new ScalarType(kind, 0, 0, true);
        List<Double> special = List.of(Double.NaN, -0.0, 0.0, 0.5, Double.NEGATIVE_INFINITY);
        tarn.create(
                NAME,
                TableDefinition.of(Field.of("file", DataTypes.INT), Field.of("x", type))
                        .partitionedBy("file"));
        List<List<Object>> rows = new ArrayList<>();
        for (int pair = 0; pair < special.size() * special.size(); pair++) {
            for (double x : List.of(special.get(pair / special.size()), special.get(pair % special.size()))) {
                rows.add(Rows.row(pair, kind == TypeKind.FLOAT ? (Object) (float) x : (Object) x));
            }
        }
        RowType columns = tarn.catalog().table(NAME).schema().columns();
        for (Engine writer : List.of(paimon, OldPaimon.engine(warehouse), tarn)) {
            writer.overwrite(NAME, rows);
            for (double literal : special) {
                for (Predicate.Operator operator : Predicate.Operator.values()) {
                    Predicate filter = new Predicate.Comparison("x", operator, literal);
                    assertThat(Rows.sorted(tarn.read(NAME, filter)))
                            .as("%s, written by %s", filter, writer)
                            .isEqualTo(Rows.sorted(rows.stream()
                                    .filter(row -> ThreeValuedLogic.holds(filter, columns, row))
                                    .toList()));
                }
            }
        }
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

    /** Release 1.3 takes distinct floating-point keys for equal, and loses rows that it wrote itself. */
    static Stream<ScalarType> exactTypes() {
        return scalarTypes().stream().filter(type -> !type.kind().isFloatingPoint());
    }

    @ParameterizedTest
    @MethodSource("exactTypes")
    void withEachTypeAsKeyInPaimon13(ScalarType type) throws Exception {
        Engine old = OldPaimon.engine(warehouse);
        SharedTable table = new SharedTable(
                NAME,
                TableKind.FIXED_BUCKETS
                        .of(type, DataTypes.INT, List.of())
                        .partitionedBy()
                        .withPrimaryKey("k"),
                SEED,
                old,
                tarn);
        for (Engine engine : List.of(old, old, tarn)) {
            table.write(engine, 50);
            table.verify();
        }
        table.verifyFiltersOnEveryColumn();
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

    @Test
    void afterPaimonChangedTheBucketCount() throws Exception {
        SharedTable table =
                new SharedTable(NAME, TableKind.FIXED_BUCKETS.simple().partitionedBy(), SEED, paimon, tarn);
        table.write(paimon, 50);
        paimon.alter(NAME, SchemaChange.setOption("bucket", "5"));
        table.write(tarn, 50);
        table.compact(tarn);
        table.verify();

        // Only an overwrite adopts the new count, and Paimon refuses to write until one has.
        table.overwrite(tarn, 50);
        table.write(paimon, 50);
        table.verify();
    }

    @Test
    void withTypesNestedInEveryWay() throws Exception {
        DataType point =
                DataTypes.row(Field.of("x", DataTypes.timestamp(9)), Field.of("array", DataTypes.BYTES.notNull()));
        DataType deep = DataTypes.INT;
        for (int depth = 0; depth < SchemaFactory.MAX_NESTING; depth++) {
            deep = depth % 8 == 0 ? DataTypes.array(deep.notNull()) : DataTypes.row(Field.of("in", deep.notNull()));
        }
        List<Field> columns = List.of(
                Field.of("deep", deep),
                Field.of("with space, dot. and é", DataTypes.array(point).notNull()),
                Field.of("rows", DataTypes.map(point, DataTypes.multiset(DataTypes.DATE))),
                Field.of("lists", DataTypes.multiset(DataTypes.array(DataTypes.INT))),
                Field.of(
                        "scalars",
                        DataTypes.array(RowType.of(RandomData.allTypes().fields()))));

        new SharedTable(NAME, TableKind.FIXED_BUCKETS.of(DataTypes.INT, DataTypes.INT, columns), SEED, tarn, paimon)
                .takeTurns(15);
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
