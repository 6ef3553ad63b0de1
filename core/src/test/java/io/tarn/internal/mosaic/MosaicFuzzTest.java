package io.tarn.internal.mosaic;

import io.tarn.testing.MemoryInput;
import io.tarn.testing.fuzz.FileFuzzTarget;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

final class MosaicFuzzTest extends FileFuzzTarget {
    MosaicFuzzTest() {
        super(MosaicFormat.INSTANCE);
    }

    @Override
    protected List<byte[]> seeds(Path scratch) {
        List<byte[]> seeds = new ArrayList<>(smallFiles(columns -> Map.of(
                "file.compression",
                "none",
                "mosaic.num-buckets",
                "2",
                "file.block-size",
                "200 b",
                "mosaic.stats-columns",
                MosaicFormatTest.withStatistics(columns))));
        seeds.addAll(smallFiles(columns -> Map.of()).subList(0, 2));
        // Enough elements for pages that are compressed one by one.
        RowType lists = RowType.of(type.fields().stream()
                .filter(column -> column.type().equals(DataTypes.array(DataTypes.INT)))
                .toList());
        List<Integer> elements =
                IntStream.range(0, 20_000).mapToObj(i -> i % 256).toList();
        seeds.add(MemoryInput.write(format, lists, List.of(List.of(elements), List.of(List.of(1))), Map.of()));
        return seeds;
    }
}
