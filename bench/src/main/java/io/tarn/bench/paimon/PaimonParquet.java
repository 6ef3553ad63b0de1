package io.tarn.bench.paimon;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Shape;
import io.tarn.bench.engine.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.format.FileFormat;
import org.apache.paimon.format.FormatReaderContext;
import org.apache.paimon.format.FormatWriter;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.options.Options;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.types.RowType;

/** Parquet files outside a table, through Paimon's reader and writer. */
public final class PaimonParquet {
    private PaimonParquet() {}

    public static Checksum sum(Path file, Shape shape) {
        RowType type = PaimonTypes.rowType(shape.type());
        return Unchecked.call(() -> ReaderSums.of(open(file, type), type, null));
    }

    static RecordReader<InternalRow> open(Path file, RowType type) throws IOException {
        return format().createReaderFactory(type, type, List.of())
                .createReader(new FormatReaderContext(LocalFileIO.create(), path(file), Files.size(file), null, null));
    }

    static void write(RecordReader<InternalRow> reader, RowType type, Path file) throws Exception {
        try (var rows = reader.toCloseableIterator();
                PositionOutputStream out = LocalFileIO.create().newOutputStream(path(file), false);
                FormatWriter writer = format().createWriterFactory(type).create(out, "zstd")) {
            while (rows.hasNext()) {
                writer.addElement(rows.next());
            }
        }
    }

    private static FileFormat format() {
        return FileFormat.fromIdentifier("parquet", new Options());
    }

    static org.apache.paimon.fs.Path path(Path file) {
        return new org.apache.paimon.fs.Path(file.toUri());
    }
}
