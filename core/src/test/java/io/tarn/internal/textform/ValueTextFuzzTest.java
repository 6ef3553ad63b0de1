package io.tarn.internal.textform;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.cast.Retyping;
import io.tarn.testing.RandomData;
import io.tarn.testing.fuzz.TextFuzzTarget;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Layout;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The text of a value, read as every type: strictly, and as Paimon reads a column whose type has changed. */
final class ValueTextFuzzTest extends TextFuzzTarget {
    @Override
    protected List<String> examples() {
        return List.of(
                "true",
                "-12",
                "123456789012345678901.250",
                "1.5e-3",
                "NaN",
                "2024-02-29",
                "23:59:59.999",
                "2024-02-29 12:00:00.123456789",
                "2024-02-29T12:00:00+05:30",
                "[1, null, 3]",
                "[[\"a\"], []]",
                "{\"a\": 1.5}",
                "{\"a\": 1, \"b\": [0.5]}",
                "{\"1\": [{\"at\": \"2024-01-01 00:00:00\", \"flag\": true}]}");
    }

    @Test
    void aMillionDigitsAreNoNumber() {
        Vector digits = Values.vector(DataTypes.STRING, List.of("7".repeat(1_000_000)));
        assertThatThrownBy(() -> Retyping.cast(DataTypes.STRING, DataTypes.decimal(10, 2))
                        .apply(digits, row -> "A cell"))
                .isInstanceOf(TarnException.class);
    }

    @Override
    protected void parse(String text) {
        Vector value = Values.vector(DataTypes.STRING, List.of(text));
        List<TarnException> refusals = new ArrayList<>();
        int read = 0;
        for (DataType type : RandomData.allTypes().children()) {
            List<Cast> casts = new ArrayList<>(List.of(Cast.between(DataTypes.STRING, type)));
            if (type instanceof ScalarType scalar) {
                casts.add(Retyping.cast(DataTypes.STRING, scalar));
            }
            for (Cast cast : casts) {
                try {
                    Values.get(type, cast.apply(value, row -> "A cell"), 0);
                    read += type.layout() == Layout.BYTES ? 0 : 1;
                } catch (TarnException e) {
                    refusals.add(e);
                }
            }
        }
        if (read == 0) {
            throw refusals.get(0);
        }
    }
}
