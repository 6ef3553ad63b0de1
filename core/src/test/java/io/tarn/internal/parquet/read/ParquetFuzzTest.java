package io.tarn.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.testing.fuzz.FileFuzzTarget;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.junit.jupiter.api.Test;

final class ParquetFuzzTest extends FileFuzzTarget {
    /** Between them: both kinds of page, and plain, dictionary, run-length, delta and split encodings. */
    private static final List<UnaryOperator<ExampleParquetWriter.Builder>> STYLES = List.of(
            to -> to.withPageRowCountLimit(5).withMinRowCountForPageSizeCheck(1),
            to -> to.withWriterVersion(WriterVersion.PARQUET_2_0).withDictionaryEncoding(false),
            to -> to.withDictionaryEncoding(false).withByteStreamSplitEncoding(true));

    ParquetFuzzTest() {
        super(ParquetFormat.INSTANCE);
    }

    @Override
    protected List<byte[]> seeds(Path scratch) throws IOException {
        List<byte[]> own = smallFiles(columns -> Map.of("file.compression", "none"));
        List<byte[]> seeds = new ArrayList<>();
        Writers writers = new Writers(scratch);
        // Without checksums, so that damage reaches the decoders.
        for (byte[] file : own) {
            for (UnaryOperator<ExampleParquetWriter.Builder> style : STYLES) {
                seeds.add(writers.parquetJava(file, to -> style.apply(to).withPageWriteChecksumEnabled(false)));
            }
        }
        seeds.addAll(own);
        for (String codec : List.of("zstd", "snappy", "gzip", "lz4")) {
            seeds.add(smallFiles(columns -> Map.of("file.compression", codec)).get(0));
        }
        return seeds;
    }

    @Test
    void aPageAndAFooterThatAgreeOnAHugeLengthGetNoMemory() throws IOException {
        byte[] file = smallFiles(columns -> Map.of()).get(0);
        InputStream in = new ByteArrayInputStream(file);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(in.readNBytes(4));
        Util.writePageHeader(Util.readPageHeader(in).setUncompressed_page_size(400 << 20), out);
        in.transferTo(out);
        assertThat(run(Footers.change(
                        out.toByteArray(),
                        footer -> Footers.chunks(footer).get(0).getMeta_data().setTotal_uncompressed_size(1 << 30))))
                .isFalse();
    }

    /** As a load does, and then as a table does. */
    @Override
    protected void parse(byte[] input) {
        read(input, new ReadRequest(MemoryFile.typeOf(input), Filter.ALL, 16));
        super.parse(input);
    }
}
