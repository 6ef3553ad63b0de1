package io.tarn.bench.tarn;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.VectorSums;
import io.tarn.bench.engine.Lookups;
import io.tarn.data.Batch;
import io.tarn.table.KeyLookup;
import io.tarn.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Tarn's {@link KeyLookup}. */
record TarnLookups(Function<Path, Table> open) implements Lookups {
    @Override
    public Supplier<Checksum> cold(Path warehouse, Batch keys) {
        List<Batch> single = oneByOne(keys);
        return () -> {
            List<Checksum> sums = new ArrayList<>();
            for (Batch key : single) {
                try (KeyLookup lookup = open.apply(warehouse).newLookup()) {
                    sums.add(Checksum.of(lookup.getAll(key).rows()));
                }
            }
            return Checksum.total(sums.get(0).sums().size(), sums);
        };
    }

    @Override
    public Session warm(Path warehouse, Batch keys) {
        List<Batch> single = oneByOne(keys);
        Table table = open.apply(warehouse);
        KeyLookup lookup = table.newLookup();
        return new Session() {
            @Override
            public Checksum lookUpAll() {
                long[] sums = new long[table.schema().columns().size()];
                long rowCount = 0;
                for (Batch key : single) {
                    Batch found = lookup.getAll(key).rows();
                    rowCount += found.rowCount();
                    for (int column = 0; column < sums.length; column++) {
                        sums[column] += VectorSums.sum(found.column(column));
                    }
                }
                return Checksum.of(rowCount, sums);
            }

            @Override
            public void close() {
                lookup.close();
            }
        };
    }

    private static List<Batch> oneByOne(Batch keys) {
        return IntStream.range(0, keys.rowCount())
                .mapToObj(row -> keys.take(new int[] {row}, 0, 1, null))
                .toList();
    }
}
