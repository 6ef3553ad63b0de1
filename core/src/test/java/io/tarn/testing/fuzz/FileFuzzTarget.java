package io.tarn.testing.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.ReadRequest;
import io.tarn.testing.MemoryInput;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.testing.Rows;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A target for a format of data files. Each input is read whole, and with a filter. */
public abstract class FileFuzzTarget extends FuzzTarget {
    private static final String NAME = "/data/damaged";

    /** A few bytes can rightly hold billions of equal rows. */
    private static final int MAX_BATCHES = 20;

    protected final FileFormat format;

    /** Every type that the format holds. */
    protected final RowType type;

    private final List<List<Object>> rows;

    protected FileFuzzTarget(FileFormat format) {
        this.format = format;
        type = RowType.of(RandomData.allTypes().fields().stream()
                .filter(column -> format.objectionTo(column).isEmpty())
                .toList());
        rows = new RandomData(7).rows(type, 12);
    }

    /** Files of three columns each: with distinct rows, and with rows that repeat. */
    protected final List<byte[]> smallFiles(Function<RowType, Map<String, String>> options) {
        List<byte[]> files = new ArrayList<>();
        for (int first = 0; first < type.size(); first += 3) {
            int[] columns =
                    IntStream.range(first, Math.min(type.size(), first + 3)).toArray();
            for (int distinct : new int[] {rows.size(), 3}) {
                int[] picks = IntStream.range(0, 24).map(row -> row % distinct).toArray();
                Batch batch = Rows.batch(type, rows)
                        .select(columns)
                        .take(picks, 0, distinct == 3 ? picks.length : distinct, null);
                files.add(MemoryInput.write(format, batch.type(), batch.rows(), options.apply(batch.type())));
            }
        }
        return files;
    }

    @Override
    protected void parse(byte[] input) {
        Filter filter = Filter.bind(new RandomPredicates(new RandomData(input.length), type, rows).next(), type);
        read(input, new ReadRequest(type, Filter.ALL, 16));
        read(input, new ReadRequest(type, filter, 16));
    }

    private static void convertScalars(Batch batch) {
        try {
            batch.select(IntStream.range(0, batch.type().size())
                            .filter(i -> batch.type().typeAt(i) instanceof ScalarType)
                            .toArray())
                    .rows();
        } catch (TarnException e) {
            throw e.at(NAME);
        }
    }

    protected final void read(byte[] input, ReadRequest request) {
        MemoryInput file = new MemoryInput(NAME, input);
        try (BatchReader reader = format.read(file, request)) {
            Batch batch = reader.next();
            for (int i = 0; batch != null && i < MAX_BATCHES; i++, batch = reader.next()) {
                // A copy visits every offset, span and dictionary id.
                assertThat(batch.copy().rowCount()).isPositive();
                convertScalars(batch);
            }
            if (batch != null) {
                throw new TarnException(ErrorCode.CANCELLED, NAME + " has more rows than are worth reading.");
            }
        } catch (TarnException e) {
            assertThat(e.getMessage()).contains(NAME);
            assertThat(file.isClosed).isTrue();
            throw e;
        }
    }
}
