package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.operation.Load;
import io.tarn.predicate.Predicate;
import io.tarn.testing.SharedData;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OurAirports' files of 2022 and 2026, loaded one over the other. The figures come from DuckDB and from Python. */
class RealDataTest extends BothEngines {
    @ParameterizedTest
    @CsvSource({"regions, 3965, 3350, 4254, 1356124246", "runways, 43061, 20985, 48353, 13962807464"})
    void anUpsertKeepsAbsentRowsAndReplacesTheRest(String data, int rowsBefore, int changed, int rowsAfter, long idSum)
            throws Exception {
        load(data + "-2022-01-01.csv");
        List<List<Object>> before = paimon.read(NAME);
        load(data + "-2026-08-22.csv");
        List<List<Object>> after = paimon.read(NAME);

        assertThat(before.size()).isEqualTo(rowsBefore);
        assertThat(after.size()).isEqualTo(rowsAfter);
        assertThat(after.stream()
                        .mapToLong(row -> ((Number) row.get(0)).longValue())
                        .sum())
                .isEqualTo(idSum);
        Set<List<Object>> unchanged = new HashSet<>(before);
        unchanged.retainAll(new HashSet<>(after));
        assertThat(rowsBefore - unchanged.size()).isEqualTo(changed);
        assertBothRead(after, Predicate.and());
        tarn.compact(NAME);
        assertBothRead(after, Predicate.and());
    }

    private void load(String file) {
        Load.of(List.of(SharedData.path("real/" + file)), NAME)
                .withPrimaryKey(List.of("id"))
                .run(tarn.catalog());
    }
}
