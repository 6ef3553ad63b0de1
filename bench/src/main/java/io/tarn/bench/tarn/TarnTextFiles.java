package io.tarn.bench.tarn;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.engine.TextFiles;
import io.tarn.data.Batch;
import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

final class TarnTextFiles implements TextFiles {
    private final Storage storage = new LocalStorage();

    @Override
    public Consumer<Path> writer(String format, RowType type, List<Batch> rows) {
        Map<String, String> options = Map.of("file.format", format);
        return file -> {
            try (FileWriter writer = FileFormats.ofFormatTable(options)
                    .write(storage.create(Location.of(file)), WriteRequest.of(type, options))) {
                rows.forEach(writer::write);
                writer.finish();
            }
        };
    }

    @Override
    public Checksum read(String format, RowType type, Path file) {
        FileFormat text = FileFormats.ofFormatTable(Map.of("file.format", format));
        List<Checksum> sums = new ArrayList<>();
        text.read(storage.open(Location.of(file)), ReadRequest.of(type)).drainTo(batch -> sums.add(Checksum.of(batch)));
        return Checksum.total(type.size(), sums);
    }
}
