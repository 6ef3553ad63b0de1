package io.tarn.internal.manifest;

import static io.tarn.internal.manifest.Fields.BYTES;
import static io.tarn.internal.manifest.Fields.INT;
import static io.tarn.internal.manifest.Fields.LONG;
import static io.tarn.internal.manifest.Fields.STRING;
import static io.tarn.internal.manifest.Fields.optional;
import static io.tarn.internal.manifest.Fields.required;

import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.avro.AvroLayout;
import io.tarn.internal.binaryrow.BinaryRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of an index manifest. */
final class IndexCoder {
    private static final String VECTOR_RANGE = Fields.record(
            "record__DELETIONS_VECTORS_RANGES",
            required("f0", STRING),
            required("f1", INT),
            required("f2", INT),
            optional("_CARDINALITY", LONG));
    private static final String GLOBAL_INDEX = Fields.record(
            "record__GLOBAL_INDEX",
            required("_ROW_RANGE_START", LONG),
            required("_ROW_RANGE_END", LONG),
            required("_INDEX_FIELD_ID", INT),
            optional("_EXTRA_FIELD_IDS", Fields.array(INT)),
            optional("_INDEX_META", BYTES),
            optional("_SOURCE_META", BYTES));

    static final AvroLayout LAYOUT = Fields.layout(
            required("_VERSION", INT),
            required("_KIND", INT),
            required("_PARTITION", BYTES),
            required("_BUCKET", INT),
            required("_INDEX_TYPE", STRING),
            required("_FILE_NAME", STRING),
            required("_FILE_SIZE", LONG),
            required("_ROW_COUNT", LONG),
            optional("_DELETIONS_VECTORS_RANGES", Fields.array(Fields.orNull(VECTOR_RANGE))),
            optional("_EXTERNAL_PATH", STRING),
            optional("_GLOBAL_INDEX", GLOBAL_INDEX));

    private static final int VERSION = 1;
    private static final int ADD = 0;

    private IndexCoder() {}

    static void write(IndexEntry entry, AvroEncoder out) {
        out.writeLong(VERSION);
        out.writeLong(ADD);
        out.writeBytes(entry.partition().bytes());
        out.writeLong(entry.bucket());
        out.writeString(entry.type());
        out.writeString(entry.fileName());
        out.writeLong(entry.sizeBytes());
        out.writeLong(entry.rowCount());
        writeRanges(entry.vectorRanges(), out);
        out.writeOptionalString(entry.externalPath());
        out.writePresence(false);
    }

    static IndexEntry read(AvroDecoder in) {
        Fields.readVersion(in, VERSION);
        if (in.readInt() != ADD) {
            throw new IllegalArgumentException("it holds an entry that is not an addition");
        }
        IndexEntry entry = new IndexEntry(
                Fields.readRow(in, BinaryRow.EMPTY),
                in.readInt(),
                in.readString(),
                in.readString(),
                in.readLong(),
                in.readLong(),
                in.readPresence() ? readRanges(in) : null,
                in.readOptionalString());
        if (in.readPresence()) {
            throw TarnException.unsupported("The table has a global index of type " + entry.type()
                    + ", which Tarn does not support. Drop the index, or use Paimon.");
        }
        return entry;
    }

    private static void writeRanges(@Nullable List<IndexEntry.VectorRange> ranges, AvroEncoder out) {
        out.writePresence(ranges != null);
        if (ranges != null) {
            out.startItems(ranges.size());
            for (IndexEntry.VectorRange range : ranges) {
                out.writePresence(true);
                out.writeString(range.dataFileName());
                out.writeLong(range.offset());
                out.writeLong(range.length());
                out.writeOptionalLong(range.cardinality());
            }
            out.endItems();
        }
    }

    private static List<IndexEntry.VectorRange> readRanges(AvroDecoder in) {
        List<IndexEntry.VectorRange> ranges = new ArrayList<>();
        for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (int i = 0; i < count; i++) {
                if (!in.readPresence()) {
                    throw new IllegalArgumentException("a deletion vector's range is null");
                }
                ranges.add(
                        new IndexEntry.VectorRange(in.readString(), in.readInt(), in.readInt(), in.readOptionalLong()));
            }
        }
        return List.copyOf(ranges);
    }
}
