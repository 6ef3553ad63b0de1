package io.tarn.internal.mosaic;

import io.tarn.data.BatchReader;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.storage.InputFile;
import io.tarn.storage.OutputFile;
import io.tarn.types.Field;
import java.util.Map;
import java.util.Optional;

/** Mosaic as a format of data files. */
public final class MosaicFormat implements FileFormat {
    public static final MosaicFormat INSTANCE = new MosaicFormat();

    private MosaicFormat() {}

    @Override
    public String name() {
        return "mosaic";
    }

    @Override
    public Optional<String> objectionTo(Field column) {
        return TypeDescriptors.objectionTo(column.type());
    }

    @Override
    public void checkOptions(Map<String, String> options) {
        MosaicOptions.parse(options);
    }

    @Override
    public BatchReader read(InputFile file, ReadRequest request) {
        return ResidualFilter.read(
                request.columns(),
                request.filter(),
                columns -> MosaicReader.open(file, new ReadRequest(columns, request.filter(), request.batchRows())));
    }

    @Override
    public FileWriter write(OutputFile output, WriteRequest request) {
        try {
            checkColumns(request.columns());
            return new MosaicWriter(output, request, MosaicOptions.parse(request.options()));
        } catch (RuntimeException e) {
            output.close();
            throw e;
        }
    }
}
