package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files with several row groups, many pages and dictionaries that overflow, so that each side skips within the other's. */
class LargeFilesTest extends BothEngines {
    private static final Map<String, String> SMALL_PARTS = Map.of(
            "file.block-size",
            "512 kb",
            "parquet.page.size",
            "4096",
            "parquet.page.row.count.limit",
            "1000",
            "parquet.dictionary.page.size",
            "8192");

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "FIXED_BUCKETS"})
    void ofAllTypes(TableKind kind) throws Exception {
        TableDefinition definition = kind.ofAllTypes().partitionedBy().withOptions(SMALL_PARTS);
        SharedTable table = new SharedTable(NAME, definition, 1, tarn, paimon, OldPaimon.engine(warehouse));
        table.write(tarn, 6000);
        table.write(paimon, 2500);
        table.compact(tarn);
        table.verify();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withRangesThatEndInsidePages(boolean writtenByTarn) throws Exception {
        List<List<Object>> rows = IntStream.range(0, 150_000)
                .mapToObj(i -> Rows.row(
                        3L * i,
                        i % 7 == 0 ? null : "text-%07d".formatted(i),
                        i / 100,
                        List.of(i, -i).subList(0, i % 3)))
                .toList();
        tarn.create(
                NAME,
                TableDefinition.of(
                                Field.of("id", DataTypes.BIGINT), Field.of("text", DataTypes.STRING),
                                Field.of("hundred", DataTypes.INT), Field.of("list", DataTypes.array(DataTypes.INT)))
                        .withOptions(SMALL_PARTS));
        (writtenByTarn ? tarn : paimon).write(NAME, Change.inserts(rows));

        for (Engine reader : List.of(tarn, paimon, OldPaimon.engine(warehouse))) {
            for (int from : new int[] {1, 999, 20_001, 77_778, 149_000}) {
                assertThat(reader.read(NAME, Predicate.between("id", 3L * from, 3L * (from + 999))))
                        .isEqualTo(rows.subList(from, from + 1000));
                assertThat(reader.read(
                                NAME, Predicate.equal("text", rows.get(from).get(1))))
                        .isEqualTo(rows.subList(from, from + 1));
                assertThat(reader.read(NAME, Predicate.equal("hundred", from / 100)))
                        .isEqualTo(rows.subList(from / 100 * 100, from / 100 * 100 + 100));
            }
        }
    }
}
