package io.tarn.internal.datafile;

import io.tarn.data.BatchReader;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.format.ConstantColumns;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one data file as the table's current columns. */
public final class DataFileReader {
    private DataFileReader() {}

    /** The rows of a file that match a filter, as stored: neither merged nor cleared of retractions. */
    public static BatchReader open(TableStore store, ManifestEntry entry, ReadRequest request) {
        TableSchema schema = store.schema();
        long schemaId = entry.file().schemaId();
        RowType stored =
                schemaId == schema.id() ? null : store.schemas().read(schemaId).columns();
        List<String> pushable = new ArrayList<>();
        for (Field column : request.filter().columns()) {
            boolean unchanged = stored == null || SchemaMapping.isUnchanged(column, stored);
            if (unchanged && !schema.partitionKeys().contains(column.name())) {
                pushable.add(column.name());
            }
        }
        return ResidualFilter.read(request.columns(), request.filter().beyond(pushable), columns -> {
            ReadRequest pushed = new ReadRequest(columns, request.filter().on(pushable), request.batchRows());
            return read(store, entry, stored, pushed);
        });
    }

    /** Partition values come from the manifest: files that were adopted from elsewhere do not hold them. */
    private static BatchReader read(
            TableStore store, ManifestEntry entry, @Nullable RowType stored, ReadRequest request) {
        if (stored == null && store.schema().partitionKeys().isEmpty()) {
            return openFile(store, entry, request);
        }
        ConstantColumns partition = new ConstantColumns(
                request.columns(), BinaryRow.toBatch(store.schema().partitionType(), List.of(entry.partition())));
        return readMapped(
                        store,
                        entry,
                        stored,
                        new ReadRequest(partition.storedColumns(), request.filter(), request.batchRows()))
                .map(partition::addTo);
    }

    private static BatchReader readMapped(
            TableStore store, ManifestEntry entry, @Nullable RowType stored, ReadRequest request) {
        if (stored == null) {
            return openFile(store, entry, request);
        }
        SchemaMapping mapping = new SchemaMapping(
                request.columns(),
                stored,
                entry.file().schemaId() > store.schema().id());
        return openFile(store, entry, new ReadRequest(mapping.stored(), request.filter(), request.batchRows()))
                .map(batch -> mapping.convert(batch, entry.file().name()));
    }

    private static BatchReader openFile(TableStore store, ManifestEntry entry, ReadRequest request) {
        Location location = store.locate(entry);
        FileFormat format = FileFormats.of(location);
        InputFile input = store.storage().open(location);
        long sizeBytes = input.sizeBytes();
        if (sizeBytes != entry.file().sizeBytes()) {
            input.close();
            throw TarnException.corruptFile(
                    location,
                    "it has " + sizeBytes + " bytes, and was written with "
                            + entry.file().sizeBytes(),
                    null);
        }
        return format.configured(store.options()).read(input, request);
    }
}
