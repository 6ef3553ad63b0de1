package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionDirectoryTest extends BothEngines {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothSpellEveryTypeAlike(boolean legacyNames) throws Exception {
        List<ScalarType> types = new ArrayList<>(RandomData.SCALAR_TYPES);
        types.addAll(List.of(DataTypes.time(0), DataTypes.time(1), DataTypes.time(6), DataTypes.timestamp(2)));
        types.removeIf(type -> type.kind().isBinary() || (type.kind() == TypeKind.TIMESTAMP_LTZ && !legacyNames));
        for (ScalarType type : types) {
            RandomData data = new RandomData(1);
            List<Object> values = new ArrayList<>(edgeCases(type));
            Stream.generate(() -> data.value(type)).limit(6).forEach(values::add);
            values.add(null);
            assertSameDirectories(type, Map.of("partition.legacy-name", String.valueOf(legacyNames)), values);
        }
    }

    @Test
    void bothEscapeEveryAsciiCharacterAlike() throws Exception {
        List<Object> values = new ArrayList<>(Rows.row("a%2Fb", "", " ", "\u2003", "\u00a0", "..", null, "Österreich"));
        IntStream.range(1, 128).forEach(point -> values.add("a" + Character.toString(point)));

        assertSameDirectories(DataTypes.STRING, Map.of("partition.default-name", "no/value"), values);
    }

    private static List<Object> edgeCases(ScalarType type) {
        return switch (type.kind()) {
            case DECIMAL -> List.of(BigDecimal.valueOf(0, type.scale()), BigDecimal.valueOf(-1, type.scale()));
            case DATE -> List.of(LocalDate.of(11, 3, 5), LocalDate.of(9999, 12, 31));
            case TIME ->
                List.of(LocalTime.MIDNIGHT, LocalTime.of(8, 15, 10, 500_000_000), LocalTime.of(8, 15, 10, 50_000_000));
            case TIMESTAMP -> List.of(LocalDateTime.of(2024, 1, 2, 8, 15), LocalDateTime.of(11, 1, 2, 0, 0, 1));
            default -> List.of();
        };
    }

    private void assertSameDirectories(DataType type, Map<String, String> options, List<Object> values)
            throws Exception {
        TableDefinition definition = TableDefinition.of(Field.of("p", type), Field.of("v", DataTypes.INT))
                .partitionedBy("p")
                .withOptions(options);
        List<List<Object>> rows =
                values.stream().map(value -> Rows.row(value, 1)).toList();
        tarn.create(NAME, definition);
        paimon.write(NAME, Change.inserts(rows));
        List<Path> paimons = directories();
        tarn.write(NAME, Change.inserts(rows));

        assertThat(directories()).as("%s", type).containsExactlyElementsOf(paimons);
        assertBothRead(Stream.concat(rows.stream(), rows.stream()).toList(), Predicate.and());
        tarn.catalog().dropTable(NAME);
    }

    private List<Path> directories() throws IOException {
        return filesOf(NAME).stream().map(Path::getParent).distinct().sorted().toList();
    }
}
