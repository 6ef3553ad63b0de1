package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.internal.manifest.ManifestStore;
import io.tarn.internal.manifest.Stats;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.LocalStorage;
import io.tarn.table.Table;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.paimon.shade.org.apache.avro.file.DataFileStream;
import org.apache.paimon.shade.org.apache.avro.generic.GenericDatumReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Given the same rows, both record the same about them. Engines answer some queries from that alone. */
class MetadataAgreementTest extends BothEngines {
    private static final TableName PAIMONS = TableName.parse("paimons");

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "FIXED_BUCKETS"})
    void filesAreDescribedAlike(TableKind kind) throws Exception {
        // Paimon takes NaN as a bound, and keeps none for INT96 timestamps.
        List<Field> columns = RandomData.allTypes().fields().stream()
                .filter(field -> !field.type().kind().isFloatingPoint())
                .filter(field ->
                        !field.type().kind().isTimestamp() || field.type().layout() != Layout.WIDE)
                .toList();
        writeByBoth(kind.of(DataTypes.STRING.notNull(), DataTypes.BOOLEAN.notNull(), columns));

        assertThat(describe(NAME)).containsExactlyElementsOf(describe(PAIMONS));
        assertThat(paimon.table(NAME).latestSnapshot().orElseThrow())
                .usingRecursiveComparison()
                .comparingOnlyFields(
                        "id",
                        "schemaId",
                        "commitKind",
                        "commitIdentifier",
                        "totalRecordCount",
                        "deltaRecordCount",
                        "nextRowId")
                .isEqualTo(paimon.table(PAIMONS).latestSnapshot().orElseThrow());
    }

    /** Tarn skips parsing a header that is its own, so Paimon's manifests are as quick to open. */
    @Test
    void manifestsHaveTheSameSchemas() throws Exception {
        writeByBoth(TableKind.DYNAMIC_BUCKETS.of(DataTypes.INT.notNull(), DataTypes.BOOLEAN.notNull(), List.of()));

        assertThat(manifestSchemas(NAME)).hasSize(3).isEqualTo(manifestSchemas(PAIMONS));
    }

    private void writeByBoth(TableDefinition definition) throws Exception {
        List<Change> rows = Change.inserts(new RandomData(1).rows(definition.columns(), 200));
        tarn.create(NAME, definition);
        tarn.write(NAME, rows);
        paimon.create(PAIMONS, definition);
        paimon.write(PAIMONS, rows);
    }

    /** One line for each file's keys and counts, and one for each column's statistics. */
    private List<String> describe(TableName name) {
        Table table = tarn.catalog().table(name);
        TableSchema schema = table.schema();
        ManifestStore manifests =
                new ManifestStore(new LocalStorage(), table.location(), schema.partitionType(), Map.of());
        ManifestFile manifest =
                manifests.readList(table.latestSnapshot().orElseThrow().delta()).get(0);
        List<String> lines = new ArrayList<>(describe("manifest", schema.partitionType(), manifest.partitionStats()));
        for (ManifestEntry entry : manifests.read(manifest)) {
            DataFile file = entry.file();
            String place = entry.bucketId().toString();
            RowType covered = file.valueStatsColumns() == null
                    ? schema.columns()
                    : schema.columns().select(file.valueStatsColumns());
            lines.add(place
                    + Arrays.asList(
                            entry.totalBuckets(),
                            file.rowCount(),
                            file.minKey(),
                            file.maxKey(),
                            file.level(),
                            file.retractionCount(),
                            file.source()));
            lines.addAll(describe(place + " key", schema.keyType(), file.keyStats()));
            lines.addAll(describe(place + " value", covered, file.valueStats()));
        }
        return lines.stream().sorted().toList();
    }

    private static List<String> describe(String place, RowType type, Stats stats) {
        List<List<Object>> bounds =
                BinaryRow.toBatch(type, List.of(stats.min(), stats.max())).rows();
        return IntStream.range(0, type.size())
                .mapToObj(i -> place + " " + type.field(i)
                        + Rows.comparableValue(
                                Rows.row(bounds.get(0).get(i), bounds.get(1).get(i), stats.nullCount(i))))
                .toList();
    }

    private Set<String> manifestSchemas(TableName name) throws IOException {
        Set<String> schemas = new HashSet<>();
        for (Path file : filesOf(name)) {
            if (file.startsWith("manifest")) {
                try (var avro = new DataFileStream<>(
                        Files.newInputStream(directoryOf(name).resolve(file)), new GenericDatumReader<>())) {
                    schemas.add(avro.getMetaString("avro.schema"));
                }
            }
        }
        return schemas;
    }
}
