package io.tarn.internal.parquet.read;

import static io.tarn.internal.parquet.read.DamagedFileTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.predicate.Predicate;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** How a file's types and names meet the requested ones. */
final class TypesTest {
    private Writers writers;

    @BeforeEach
    void setUp(@TempDir Path directory) {
        writers = new Writers(directory);
    }

    @Test
    void widensWhatATableLacks() throws Exception {
        byte[] file = writers.duckDb("""
                SELECT 255::UTINYINT a, 65535::USMALLINT b, 4294967295::UINTEGER c, 18446744073709551615::UBIGINT d,
                  'f79c3e09-677c-4bbd-a479-3f349cb785e7'::UUID e, 'x'::ENUM('x', 'y') f, TIME '23:59:59.999' g,
                  TIMESTAMP_NS '1969-12-31 23:59:58.500000001' h
                """, "");

        assertThat(MemoryFile.typeOf(file).children().stream()
                        .map(type -> type.withNullable(true))
                        .toList())
                .hasToString("[SMALLINT, INT, BIGINT, DECIMAL(20, 0), STRING, STRING, TIME(3), TIMESTAMP(9)]");
        assertThat(MemoryFile.rowsOf(file))
                .hasToString("[[255, 65535, 4294967295, 18446744073709551615, f79c3e09-677c-4bbd-a479-3f349cb785e7, x,"
                        + " 23:59:59.999, 1969-12-31T23:59:58.500000001]]");
    }

    @Test
    void refusesATypeWithoutACounterpartByColumn() throws Exception {
        byte[] file = writers.duckDb("SELECT 1 id, INTERVAL 1 DAY gap", "");

        assertThatThrownBy(() -> MemoryFile.typeOf(file)).hasMessageContainingAll("column gap", "INTERVAL");
        assertThat(MemoryFile.rowsOf(file, RowType.of(Field.of("id", DataTypes.INT))))
                .hasToString("[[1]]");
    }

    static Stream<Object[]> conversions() {
        return Stream.of(
                new Object[] {"-7::TINYINT", DataTypes.BIGINT, "-7"},
                new Object[] {"-7::BIGINT", DataTypes.TINYINT, "-7"},
                new Object[] {"128", DataTypes.TINYINT, null},
                new Object[] {"4294967295::UINTEGER", DataTypes.INT, null},
                new Object[] {"4294967295::UINTEGER", DataTypes.decimal(30, 2), "4294967295.00"},
                new Object[] {"18446744073709551615::UBIGINT", DataTypes.BIGINT, null},
                new Object[] {"5::UBIGINT", DataTypes.BIGINT, "5"},
                new Object[] {"-2.5::DECIMAL(4, 1)", DataTypes.decimal(12, 3), "-2.500"},
                new Object[] {"-2.5::DECIMAL(30, 1)", DataTypes.decimal(4, 2), "-2.50"},
                new Object[] {"-2.5::DECIMAL(18, 1)", DataTypes.decimal(38, 30), "-2.5" + "0".repeat(29)},
                new Object[] {"100.5::DECIMAL(4, 1)", DataTypes.decimal(4, 2), null},
                new Object[] {"1e25::DECIMAL(30, 0)", DataTypes.decimal(20, 0), null},
                new Object[] {"2.55::DECIMAL(4, 2)", DataTypes.decimal(4, 1), null},
                new Object[] {"0.5::FLOAT", DataTypes.DOUBLE, "0.5"},
                new Object[] {"0.1::DOUBLE", DataTypes.FLOAT, null},
                new Object[] {"TIMESTAMP '1969-12-31 23:59:58.5'", DataTypes.timestamp(3), "1969-12-31T23:59:58.500"},
                new Object[] {"TIMESTAMP '1969-12-31 23:59:58.5'", DataTypes.timestamp(9), "1969-12-31T23:59:58.500"},
                new Object[] {"TIMESTAMP_MS '1969-12-31 23:59:58.5'", DataTypes.timestamp(6), "1969-12-31T23:59:58.500"
                },
                new Object[] {"TIMESTAMP '2020-01-01 00:00:00.000001'", DataTypes.timestamp(3), null},
                new Object[] {"TIME '00:00:00.000001'", DataTypes.time(3), null},
                new Object[] {"TIME '24:00:00'", DataTypes.time(3), null},
                new Object[] {"DATE '2020-01-01'", DataTypes.INT, null},
                new Object[] {"'1'", DataTypes.INT, null},
                new Object[] {"[1]", DataTypes.INT, null},
                new Object[] {"1", DataTypes.array(DataTypes.INT), null},
                new Object[] {"NULL::INT", DataTypes.INT.notNull(), null},
                new Object[] {"[1, NULL]", DataTypes.array(DataTypes.INT.notNull()), null},
                new Object[] {"{a: NULL::INT}", DataTypes.row(Field.of("a", DataTypes.INT.notNull())), null},
                new Object[] {"NULL::STRUCT(a INT)", DataTypes.row(Field.of("a", DataTypes.INT.notNull())), "null"});
    }

    /** Without an expected value, the read is refused. */
    @ParameterizedTest
    @MethodSource("conversions")
    void convertsExactlyOrRefuses(String value, DataType requested, String expected) throws Exception {
        byte[] file = writers.duckDb("SELECT " + value + " AS x", "");
        RowType type = RowType.of(Field.of("x", requested));

        if (expected == null) {
            assertRefused(file, type, ErrorCode.INVALID_DATA, "column x");
        } else {
            assertThat(MemoryFile.rowsOf(file, type)).hasToString("[[" + expected + "]]");
        }
    }

    @Test
    void aDecimalMatchesInEveryEncoding() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message m {
                  required int32 a (DECIMAL(5, 2));
                  required int64 b (DECIMAL(5, 2));
                  required fixed_len_byte_array(3) c (DECIMAL(5, 2));
                  required binary d (DECIMAL(5, 2));
                }""");
        Binary bytes = Binary.fromConstantByteArray(new byte[] {-1, -1, 6});
        Group row = new SimpleGroup(schema)
                .append("a", -250)
                .append("b", -250L)
                .append("c", bytes)
                .append("d", bytes);
        byte[] file = writers.parquetJava(schema, List.of(row), to -> to);
        RowType type = MemoryFile.typeOf(file);

        for (String column : type.names()) {
            Filter filter = Filter.bind(Predicate.and(Predicate.equal(column, -2.5), Predicate.less(column, 0)), type);
            assertThat(new MemoryFile(file).rows(new ReadRequest(type, filter, 10)))
                    .hasToString("[[-2.50, -2.50, -2.50, -2.50]]");
        }
    }

    @Test
    void findsMembersByNameAtEveryDepthAndReadsMissingOnesAsNull() throws Exception {
        byte[] file = writers.duckDb("""
                FROM (VALUES ({a: 1, b: 'x'}, [{a: 2, b: 'y'}, NULL]), (NULL, []), ({a: NULL, b: 'z'}, NULL)) t(s, l)
                """, "");
        Field added = Field.of("A", DataTypes.array(DataTypes.STRING));
        RowType reordered = DataTypes.row(Field.of("b", DataTypes.STRING), added, Field.of("a", DataTypes.INT));

        assertThat(MemoryFile.rowsOf(file, RowType.of(added, Field.of("l", DataTypes.array(reordered)))))
                .hasToString("[[null, [[y, null, 2], null]], [null, []], [null, null]]");
        assertThat(MemoryFile.rowsOf(
                        file,
                        RowType.of(
                                Field.of("s", DataTypes.row(added)),
                                Field.of("l", DataTypes.array(DataTypes.row(added))))))
                .hasToString("[[[null], [[null], null]], [null, []], [[null], null]]");
        assertThat(MemoryFile.rowsOf(file, RowType.of())).hasToString("[[], [], []]");
        assertRefused(file, RowType.of(Field.of("n", DataTypes.INT.notNull())), ErrorCode.INVALID_DATA, "column n");

        RowType missing = RowType.of(Field.of("n", DataTypes.INT));
        assertThat(new MemoryFile(file).rows(new ReadRequest(missing, Filter.bind(Predicate.isNull("n"), missing), 2)))
                .hasToString("[[null], [null], [null]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            optional group x (LIST) { repeated int32 element; }                             | ARRAY<INT NOT NULL>
            optional group x (LIST) { repeated group bag { optional int32 item; } }         | ARRAY<INT>
            optional group x (LIST) { repeated group array { optional int32 a; } }          | ARRAY<ROW<`a` INT> NOT NULL>
            optional group x (LIST) { repeated group x_tuple { optional int32 a; } }        | ARRAY<ROW<`a` INT> NOT NULL>
            optional group x (LIST) { repeated group e { optional int32 a; optional int32 b; } } | ARRAY<ROW<`a` INT, `b` INT> NOT NULL>
            repeated int32 x;                                                               | ARRAY<INT NOT NULL> NOT NULL
            optional group x (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } } | MAP<INT NOT NULL, INT>
            """)
    void interpretsLegacyListsAndMaps(String parquet, String expected) throws IOException {
        byte[] file = writers.parquetJava(
                MessageTypeParser.parseMessageType("message m { " + parquet + " }"), List.of(), to -> to);

        assertThat(MemoryFile.typeOf(file).typeAt(0)).hasToString(expected);
    }
}
