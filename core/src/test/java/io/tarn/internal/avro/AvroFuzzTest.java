package io.tarn.internal.avro;

import io.tarn.testing.fuzz.FileFuzzTarget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

final class AvroFuzzTest extends FileFuzzTarget {
    AvroFuzzTest() {
        super(AvroFormat.INSTANCE);
    }

    @Override
    protected List<byte[]> seeds(Path scratch) {
        List<byte[]> seeds = new ArrayList<>(smallFiles(columns -> Map.of("file.compression", "null")));
        for (String codec : List.of("zstd", "snappy", "deflate")) {
            seeds.add(smallFiles(columns -> Map.of("file.compression", codec)).get(1));
        }
        return seeds;
    }
}
