package io.tarn.bench.paimon;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.engine.TextFiles;
import io.tarn.bench.engine.Unchecked;
import io.tarn.data.Batch;
import io.tarn.types.RowType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.format.FileFormat;
import org.apache.paimon.format.FormatReaderContext;
import org.apache.paimon.format.FormatWriter;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.options.Options;

final class PaimonTextFiles implements TextFiles {
    @Override
    public Consumer<Path> writer(String format, RowType type, List<Batch> rows) {
        List<RowPage> pages = rows.parallelStream().map(RowPage::new).toList();
        return file -> Unchecked.run(() -> {
            try (PositionOutputStream out = LocalFileIO.create().newOutputStream(PaimonParquet.path(file), false);
                    FormatWriter writer = named(format)
                            .createWriterFactory(PaimonTypes.rowType(type))
                            .create(out, "none")) {
                for (RowPage page : pages) {
                    for (InternalRow row : page) {
                        writer.addElement(row);
                    }
                }
            }
        });
    }

    @Override
    public Checksum read(String format, RowType type, Path file) {
        var columns = PaimonTypes.rowType(type);
        return Unchecked.call(() -> ReaderSums.of(
                named(format)
                        .createReaderFactory(columns, columns, List.of())
                        .createReader(new FormatReaderContext(
                                LocalFileIO.create(), PaimonParquet.path(file), Files.size(file), null, null)),
                columns,
                null));
    }

    private static FileFormat named(String format) {
        return FileFormat.fromIdentifier(format, new Options());
    }
}
