package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.error.ErrorCode;
import io.tarn.internal.cast.Retyping;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.Failures;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.casting.CastExecutors;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypeCasts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Paimon changes types, losing what it will, and Tarn reads and rewrites the same values. */
class RetypedColumnsTest extends BothEngines {
    private static final List<ScalarType> TYPES = Stream.concat(
                    RandomData.SCALAR_TYPES.stream(), Stream.of(DataTypes.time(0), DataTypes.character(30)))
            .toList();

    @Test
    void bothKnowTheSameCasts() {
        for (ScalarType from : TYPES) {
            for (ScalarType to : TYPES) {
                org.apache.paimon.types.DataType source = PaimonTypes.of(from);
                org.apache.paimon.types.DataType target = PaimonTypes.of(to);
                assertThat(Retyping.isPossible(from, to))
                        .as("%s to %s", from, to)
                        .isEqualTo(from.equals(to)
                                || (DataTypeCasts.supportsCast(source, target, true)
                                        && CastExecutors.resolve(source, target) != null));
            }
        }
    }

    @Test
    void everyCastGivesPaimonsValues() throws Exception {
        RandomData data = new RandomData(7);
        List<Field> columns = new ArrayList<>();
        List<ScalarType> targets = new ArrayList<>();
        for (ScalarType from : TYPES) {
            for (ScalarType to : TYPES) {
                boolean parses = from.kind().isText() && to.layout() != Layout.BYTES;
                if (!from.equals(to) && Retyping.isPossible(from, to) && (!parses || from.equals(DataTypes.STRING))) {
                    columns.add(Field.of(from + " to " + to, from));
                    targets.add(to);
                }
            }
        }
        List<List<Object>> rows = Stream.generate(() -> IntStream.range(0, columns.size())
                        .mapToObj(i -> value(data, columns.get(i).type(), targets.get(i)))
                        .toList())
                .limit(40)
                .toList();
        tarn.create(NAME, TableDefinition.of(RowType.of(columns)));
        tarn.write(NAME, Change.inserts(rows.subList(0, 20)));
        tarn.write(NAME, Change.inserts(rows.subList(20, 40)));
        paimon.alter(
                NAME,
                IntStream.range(0, columns.size())
                        .mapToObj(i ->
                                SchemaChange.updateColumnType(columns.get(i).name(), PaimonTypes.of(targets.get(i))))
                        .toArray(SchemaChange[]::new));

        List<List<Object>> expected = paimon.read(NAME);
        assertSameColumns(columns, tarn.read(NAME), expected);
        tarn.compact(NAME);
        assertSameColumns(columns, paimon.read(NAME), expected);
    }

    private static void assertSameColumns(List<Field> columns, List<List<Object>> actual, List<List<Object>> expected) {
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            List<Object> own = column(actual, i);
            List<Object> others = column(expected, i);
            IntStream.range(0, others.size())
                    .filter(row -> !own.get(row).equals(others.get(row)))
                    .limit(1)
                    .forEach(row -> differences.add(own.get(row) + " is not " + others.get(row)));
            if (!own.equals(others)) {
                differences.add("in " + columns.get(i).name());
            }
        }
        assertThat(differences).isEmpty();
    }

    private static List<Object> column(List<List<Object>> rows, int index) {
        return Rows.sorted(
                rows.stream().map(row -> row.subList(index, index + 1)).toList());
    }

    /** A value that does not fail the cast. */
    private static Object value(RandomData data, DataType from, ScalarType to) {
        if (from.kind().isText() && to.layout() != Layout.BYTES) {
            return data.oneOf(
                    switch (to.kind()) {
                        case BOOLEAN -> List.of("TRUE", "n", "1");
                        case TINYINT, SMALLINT, INT, BIGINT -> List.of("007", "+5", "-1.9", ".5");
                        case FLOAT, DOUBLE -> List.of(" 1.5 ", "1e2", "NaN", "0.1");
                        case DECIMAL -> List.of("1.255", "1e2", "-123456789.5", "0.005");
                        case TIME -> List.of("01:02:03", "01:02:03.4567", "23:59:59.5");
                        default -> List.of("1969-12-31 23:59:58.678912", "2020-1-2 3:4:5", "2020-01-02");
                    });
        }
        if (from.kind().isBinary() && to.kind().isText()) {
            return data.oneOf(List.of("abc", "éa")).getBytes(UTF_8);
        }
        Object value = data.value(from);
        if (value instanceof Long seconds && to.kind().isTimestamp()) {
            return seconds % 4_000_000_000L;
        }
        return to.kind() == TypeKind.DECIMAL && value instanceof Number number && !Double.isFinite(number.doubleValue())
                ? null
                : value;
    }

    @Test
    void aCastThatTarnLacksIsNamed() throws Exception {
        paimon.create(NAME, TableDefinition.of(Field.of("l", DataTypes.array(DataTypes.INT))));
        paimon.write(NAME, Change.inserts(List.of(row(List.of(1)))));
        paimon.alter(NAME, SchemaChange.updateColumnType("l", PaimonTypes.of(DataTypes.STRING)));
        Failures.assertFails(ErrorCode.UNSUPPORTED, () -> tarn.read(NAME), "l was changed from ARRAY<INT> to STRING");
    }

    @ParameterizedTest
    @EnumSource(TableKind.class)
    void nestedTypesChangeAndBothGoOn(TableKind kind) throws Exception {
        paimon.create(
                NAME,
                kind.of(
                        DataTypes.INT,
                        DataTypes.INT,
                        List.of(
                                Field.of("v", DataTypes.INT),
                                Field.of("l", DataTypes.array(DataTypes.row(Field.of("x", DataTypes.INT)))),
                                Field.of("m", DataTypes.map(DataTypes.STRING, DataTypes.DOUBLE)))));
        paimon.write(NAME, Change.inserts(List.of(row(1, 0, 300, List.of(row(1)), Map.of("a", 2.7)))));
        paimon.alter(
                NAME,
                SchemaChange.updateColumnType("v", PaimonTypes.of(DataTypes.TINYINT)),
                SchemaChange.updateColumnType(
                        new String[] {"l", "element", "x"}, PaimonTypes.of(DataTypes.STRING), true),
                SchemaChange.updateColumnType(new String[] {"m", "value"}, PaimonTypes.of(DataTypes.INT), true));
        List<List<Object>> rows =
                List.of(row(1, 0, (byte) 44, List.of(row("1")), Map.of("a", 2)), row(2, 0, (byte) 2, null, null));
        tarn.write(NAME, Change.inserts(rows.subList(1, 2)));

        assertBothRead(rows, Predicate.and());
        assertThat(tarn.read(NAME, Predicate.equal("v", (byte) 44))).containsExactly(rows.get(0));
        Failures.assertFails(
                ErrorCode.INVALID_DATA,
                () -> tarn.catalog().alterTable(NAME, io.tarn.schema.SchemaChange.retypeColumn("v", DataTypes.INT)),
                "'44' would become '300'");
        tarn.compact(NAME);
        assertBothRead(rows.subList(0, 1), Predicate.equal("v", (byte) 44));
    }
}
