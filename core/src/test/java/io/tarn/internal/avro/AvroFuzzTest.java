package io.tarn.internal.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.testing.fuzz.FileFuzzTarget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class AvroFuzzTest extends FileFuzzTarget {
    AvroFuzzTest() {
        super(AvroFormat.INSTANCE);
    }

    @Test
    void aChainOfNamedTypesCannotOverflowTheStack() {
        StringBuilder types = new StringBuilder("{'type':'fixed','name':'t0','size':1}");
        for (int i = 1; i <= 20_000; i++) {
            types.append(",{'type':'record','name':'t" + i + "','fields':[{'name':'f','type':'t" + (i - 1) + "'}]}");
        }
        byte[] json = ("[" + types + "]").replace('\'', '"').getBytes(UTF_8);
        assertThatThrownBy(() -> AvroSchema.parse(json)).hasMessageContaining("nested more than 500 deep");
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
