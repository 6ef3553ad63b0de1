package io.tarn.internal.binaryrow;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Vector;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each row, hash and bucket here is what Paimon computes. */
class BucketHashTest {
    static Stream<List<Object>> vectors() {
        LocalDateTime time = LocalDateTime.parse("2024-01-02T03:04:05.678");
        BigDecimal amount = new BigDecimal("-12.34");
        String zeros = "0000000000000000";
        return Stream.of(
                Rows.row(DataTypes.INT, 0, zeros, -300363099),
                Rows.row(DataTypes.INT, 1, "0100000000000000", 1465514398),
                Rows.row(DataTypes.BOOLEAN, true, "0100000000000000", 1465514398),
                Rows.row(DataTypes.INT, -1, "ffffffff00000000", 1133687267),
                Rows.row(DataTypes.BIGINT, -1L, "ffffffffffffffff", -821098432),
                Rows.row(DataTypes.BIGINT, 1234567890123L, "cb04fb711f010000", -1873221036),
                Rows.row(DataTypes.STRING, "", "0000000000000080", 302122119),
                Rows.row(DataTypes.STRING, "abc", "6162630000000083", -101922419),
                Rows.row(DataTypes.STRING, "abcdefg", "6162636465666787", -1431907323),
                Rows.row(DataTypes.STRING, "abcdefgh", "08000000100000006162636465666768", -843760178),
                Rows.row(DataTypes.decimal(10, 2), amount, "2efbffffffffffff", 808378434),
                Rows.row(DataTypes.decimal(20, 2), amount, "0200000010000000fb2e" + "00".repeat(14), 809605724),
                Rows.row(DataTypes.timestamp(3), time, "2edb20c88c010000", 1606355323),
                Rows.row(
                        DataTypes.timestamp(6), time.plusNanos(901_000), "88bf0d00100000002edb20c88c010000", 828821739),
                Rows.row(DataTypes.INT, null, zeros, -1748325344),
                Rows.row(DataTypes.STRING, null, zeros, -1748325344),
                Rows.row(DataTypes.decimal(20, 2), null, "0000000010000000" + zeros + zeros, -1380280760),
                Rows.row(DataTypes.timestamp(6), null, "0000000010000000" + zeros, -340882661));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void oneColumnIsEncodedAndHashedAsInPaimon(List<Object> vector) {
        RowType type = RowType.of(Field.of("k", (DataType) vector.get(0)));
        String header = vector.get(1) == null ? "0001000000000000" : "0000000000000000";
        check(type, Rows.row(vector.get(1)), "00000001" + header + vector.get(2), (int) vector.get(3));
    }

    @Test
    void twoColumnsAreEncodedAndHashedAsInPaimon() {
        check(
                RowType.of(Field.of("a", DataTypes.INT), Field.of("b", DataTypes.STRING)),
                Rows.row(42, "abcdefghi"),
                "000000020000000000000000" + "2a000000000000000900000018000000" + "61626364656667686900000000000000",
                -1528173187);
    }

    private static void check(RowType type, List<Object> key, String hex, int hash) {
        List<Vector> columns = Rows.batch(type, List.of(key)).columns();
        BinaryRowEncoder encoder = new BinaryRowEncoder(type);
        int[] hashes = new int[1];
        encoder.hashAll(columns, 1, hashes);

        assertThat(hashes).containsExactly(hash);
        assertThat(encoder.encode(columns, 0).hash()).isEqualTo(hash);
        assertThat(encoder.toRow()).hasToString(hex);
        assertThat(BinaryRow.toBatch(type, List.of(encoder.toRow())).row(0)).isEqualTo(key);
    }
}
