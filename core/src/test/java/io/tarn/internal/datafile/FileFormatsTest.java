package io.tarn.internal.datafile;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class FileFormatsTest {
    @TempDir
    Path warehouse;

    private Table create(TableDefinition definition) {
        return TableFixtures.catalog(warehouse).createTable(NAME, definition);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file.format           | mosaic  | UNSUPPORTED      | mosaic
            changelog-file.format | parket  | UNSUPPORTED      | parket
            file.format           | orc     | UNSUPPORTED      | io.tarn:tarn-orc
            file.compression      | deflate | INVALID_ARGUMENT | deflate
            """)
    void anUnusableFormatOrCodecIsRefusedAtCreation(String key, String value, ErrorCode code, String named) {
        assertFails(code, () -> create(TableFixtures.keyValue(key, value)), named);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "text", "row", "blob", "lance", "vortex", "mosaic"})
    void aDataFileOfAnotherFormatIsRefusedByName(String extension) {
        Location file = Location.of(warehouse).child("data-0." + extension);
        assertFails(ErrorCode.UNSUPPORTED, () -> FileFormats.of(file), file.name(), "'" + extension + "'");
    }

    @Test
    void whatAvroCannotHoldIsRefusedAtCreation() {
        for (Field column : List.of(
                Field.of("fine", DataTypes.array(DataTypes.timestamp(9))), Field.of("two words", DataTypes.INT))) {
            TableDefinition definition = TableDefinition.of(column).withOption("file.format", "avro");
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> create(definition), column.name(), "avro");
        }
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                () -> create(TableFixtures.keyValue("file.format", "avro", "file.compression", "lz4")),
                "'lz4' for Avro");
    }

    @Test
    void optionsChooseTheFormatAndNameOfDataAndChangelogFiles() {
        Table table = create(TableFixtures.keyValue()
                .withOptions(Map.of(
                        "changelog-producer", "input",
                        "changelog-file.format", "avro",
                        "changelog-file.compression", "deflate",
                        "file.suffix.include.compression", "true")));
        TableFixtures.insert(table, row(1, "a"));

        assertThat(TableFixtures.filesIn(warehouse))
                .anyMatch(name -> name.matches(".*data-.*\\.zst\\.parquet"))
                .anyMatch(name -> name.matches(".*changelog-.*\\.deflate\\.avro"));
        assertThat(TableFixtures.read(table)).containsExactly(row(1, "a"));
    }
}
