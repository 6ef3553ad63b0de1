package io.tarn.internal.parquet;

import io.tarn.internal.format.FileFormat;
import io.tarn.testing.FileFormatContract;
import java.util.List;
import java.util.Map;

final class ParquetFormatTest extends FileFormatContract {
    @Override
    protected FileFormat format() {
        return ParquetFormat.INSTANCE;
    }

    @Override
    protected List<String> codecs() {
        return List.of("zstd", "snappy", "gzip", "lz4", "none");
    }

    @Override
    protected Map<String, String> smallParts() {
        return Map.of("parquet.page.size", "4 kb", "file.block-size", "16 kb");
    }
}
