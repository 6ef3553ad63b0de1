package io.tarn.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ExportTest {
    private static final long SEED = 11;

    @TempDir
    Path warehouse;

    @TempDir
    Path output;

    @ParameterizedTest
    @ValueSource(strings = {"rows.parquet", "ROWS.CSV", "rows.tsv.gz", "rows.json", "rows.jsonl.zst"})
    void exportThenLoadGivesTheSameRowsForEveryType(String fileName) {
        RowType type = RandomData.allTypes();
        List<List<Object>> rows = new RandomData(SEED).rows(type, 1200);
        Path file = output.resolve(fileName);
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", warehouse.toString()))) {
            Table source = catalog.createTable(TableName.parse("source"), TableDefinition.of(type));
            Table copy = catalog.createTable(TableName.parse("copy"), TableDefinition.of(type));
            source.write(Rows.batch(type, rows));

            Export.Result result = Export.to(file).run(source.newScan());
            Load.of(List.of(file), copy.name()).run(catalog);

            assertThat(result.rowCount()).isEqualTo(rows.size());
            assertThat(file).hasSize(result.sizeBytes());
            assertThat(Rows.comparable(Rows.readAll(copy.newScan().read())))
                    .as("seed %d", SEED)
                    .isEqualTo(Rows.comparable(rows));
        }
    }

    @Test
    void replacesAFileOnlyWhenAskedAndOnlyByAWholeOne() throws IOException {
        Path file = Files.writeString(output.resolve("rows.csv"), "precious");
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", warehouse.toString()))) {
            Table table = catalog.createTable(TableName.parse("t"), TableDefinition.of(Field.of("n", DataTypes.INT)));
            RowType type = table.schema().columns();
            table.write(Rows.batch(type, List.of(List.of(1))));
            BatchReader failing = table.newScan().read().map(batch -> {
                throw TarnException.invalidData("damaged");
            });

            assertThatThrownBy(() -> Export.to(file).run(table.newScan())).hasMessageContaining("rows.csv exists");
            assertThatThrownBy(() -> Export.to(file).overwriting().run(type, failing, ProgressListener.NONE))
                    .hasMessage("damaged");
            assertThat(file).hasContent("precious");
            assertThat(output.toFile().list()).containsExactly("rows.csv");

            Export.to(file).overwriting().run(table.newScan());
            assertThat(file).hasContent("n\n1\n");
        }
    }
}
