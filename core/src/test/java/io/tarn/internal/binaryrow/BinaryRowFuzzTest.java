package io.tarn.internal.binaryrow;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.fuzz.FuzzTarget;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

final class BinaryRowFuzzTest extends FuzzTarget {
    private static final RowType TYPE = RandomData.allTypes();

    @Override
    protected List<byte[]> seeds(Path scratch) {
        Batch rows = Rows.batch(TYPE, new RandomData(7).rows(TYPE, 8));
        return IntStream.range(0, rows.rowCount())
                .mapToObj(row -> BinaryRow.of(TYPE, rows.columns(), row).bytes())
                .toList();
    }

    @Override
    protected void parse(byte[] input) {
        BinaryRow row = new BinaryRow(input);
        assertThat(row).hasSameHashCodeAs(new BinaryRow(input.clone()));
        assertThat(row.fieldCount()).isNotNegative();
        assertThat(BinaryRow.toBatch(TYPE, List.of(row)).row(0)).hasSize(TYPE.size());
    }
}
