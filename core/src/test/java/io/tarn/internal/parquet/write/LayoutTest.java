package io.tarn.internal.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.error.TarnException;
import io.tarn.internal.format.WriteRequest;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How types are stored. */
final class LayoutTest {
    @TempDir
    Path directory;

    @Test
    void storesTypesAndIdsAsPaimonDoes() throws IOException {
        RowType type = RowType.of(
                Field.of(0, "tiny", DataTypes.TINYINT.notNull()),
                Field.of(1, "d9", DataTypes.decimal(9, 2)),
                Field.of(2, "d10", DataTypes.decimal(10, 2)),
                Field.of(3, "d19", DataTypes.decimal(19, 0)),
                Field.of(4, "d38", DataTypes.decimal(38, 1)),
                Field.of(5, "time", DataTypes.time(0)),
                Field.of(6, "ms", DataTypes.timestamp(3)),
                Field.of(7, "us", DataTypes.timestampLtz(4)),
                Field.of(8, "ns", DataTypes.timestamp(7)),
                Field.of(
                        9,
                        "nested",
                        DataTypes.map(
                                DataTypes.STRING, DataTypes.array(DataTypes.row(Field.of(10, "b", DataTypes.BYTES))))));
        Written empty = Written.of(directory.resolve("empty.parquet"), WriteRequest.of(type, Map.of()), writer -> {});

        try (ParquetFileReader reader = ParquetJava.open(empty.file())) {
            assertThat(reader.getRowGroups()).isEmpty();
            assertThat(reader.getFileMetaData().getSchema())
                    .hasToString(MessageTypeParser.parseMessageType("""
                    message paimon_schema {
                      required int32 tiny (INTEGER(8,true)) = 0;
                      optional int32 d9 (DECIMAL(9,2)) = 1;
                      optional int64 d10 (DECIMAL(10,2)) = 2;
                      optional fixed_len_byte_array(9) d19 (DECIMAL(19,0)) = 3;
                      optional fixed_len_byte_array(16) d38 (DECIMAL(38,1)) = 4;
                      optional int32 time (TIME(MILLIS,true)) = 5;
                      optional int64 ms (TIMESTAMP(MILLIS,false)) = 6;
                      optional int64 us (TIMESTAMP(MICROS,true)) = 7;
                      optional int96 ns = 8;
                      optional group nested (MAP) = 9 {
                        repeated group key_value (MAP_KEY_VALUE) {
                          required binary key (STRING) = 536861694;
                          optional group value (LIST) = 536880128 {
                            repeated group list {
                              optional group element = 536880129 { optional binary b = 10; }
                            }
                          }
                        }
                      }
                    }
                    """).toString());
        }
    }

    @Test
    void duckDbShowsTheValuesOfAnExport() throws Exception {
        RowType type = RowType.of(
                Field.of("flag", DataTypes.BOOLEAN),
                Field.of("wide", DataTypes.decimal(22, 3)),
                Field.of("time", DataTypes.time(3)),
                Field.of("ns", DataTypes.timestamp(9)),
                Field.of("map", DataTypes.map(DataTypes.STRING, DataTypes.array(DataTypes.INT))));
        Batch batch = new BatchBuilder(type)
                .add(
                        true,
                        new BigDecimal("-2.500"),
                        LocalTime.of(8, 15),
                        LocalDateTime.parse("1969-12-31T23:59:58.5"),
                        Map.of("k", Rows.row(1, null)))
                .build();
        Path file = Written.of(directory.resolve("export.parquet"), batch, Map.of("tarn.parquet.encoding", "plain"))
                .file();

        assertThat(DuckDb.query("SELECT COLUMNS(*)::VARCHAR FROM read_parquet(?)", file))
                .containsExactly(Rows.row("true", "-2.500", "08:15:00", "1969-12-31 23:59:58.5", "{k=[1, NULL]}"));
        assertThat(DuckDb.query("SELECT count(field_id) FROM parquet_schema(?)", file))
                .containsExactly(Rows.row(0L));
    }

    @Test
    void refusesWhatParquetCannotStore() {
        Batch nullElement = Written.column(DataTypes.array(DataTypes.INT.notNull()), List.of(Rows.row(1, null)));
        Batch farOff = Written.column(DataTypes.timestampLtz(9), List.of(Instant.ofEpochMilli(1L << 62)));
        Batch noFields = Written.column(DataTypes.row(), List.of(List.of()));

        assertRefused(nullElement, "'c.list.element' holds a null");
        assertRefused(farOff, "too far off for Parquet");
        assertRefused(noFields, "'c' has no fields");
    }

    private void assertRefused(Batch batch, String message) {
        assertThatThrownBy(() -> Written.of(directory.resolve(message), batch, Map.of()))
                .isInstanceOf(TarnException.class)
                .hasMessageContaining(message);
    }
}
