package io.tarn.internal.manifest;

import static io.tarn.internal.manifest.Fields.INT;
import static io.tarn.internal.manifest.Fields.LONG;
import static io.tarn.internal.manifest.Fields.optional;
import static io.tarn.internal.manifest.Fields.required;

import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.avro.AvroLayout;

/** The records of a manifest list. */
final class ListCoder {
    static final AvroLayout LAYOUT = Fields.layout(
            required("_VERSION", INT),
            required("_FILE_NAME", Fields.STRING),
            required("_FILE_SIZE", LONG),
            required("_NUM_ADDED_FILES", LONG),
            required("_NUM_DELETED_FILES", LONG),
            required("_PARTITION_STATS", Stats.schema("record__PARTITION_STATS")),
            required("_SCHEMA_ID", LONG),
            optional("_MIN_BUCKET", INT),
            optional("_MAX_BUCKET", INT),
            optional("_MIN_LEVEL", INT),
            optional("_MAX_LEVEL", INT),
            optional("_MIN_ROW_ID", LONG),
            optional("_MAX_ROW_ID", LONG),
            optional("_TOTAL_BUCKETS", INT),
            optional("_EXTRA_FILES", Fields.STRINGS));

    private static final int VERSION = 2;

    private ListCoder() {}

    static void write(ManifestFile manifest, AvroEncoder out) {
        out.writeLong(VERSION);
        out.writeString(manifest.name());
        out.writeLong(manifest.sizeBytes());
        out.writeLong(manifest.addedFiles());
        out.writeLong(manifest.deletedFiles());
        manifest.partitionStats().write(out);
        out.writeLong(manifest.schemaId());
        out.writeOptionalLong(manifest.minBucket());
        out.writeOptionalLong(manifest.maxBucket());
        out.writeOptionalLong(manifest.minLevel());
        out.writeOptionalLong(manifest.maxLevel());
        out.writeOptionalLong(manifest.minRowId());
        out.writeOptionalLong(manifest.maxRowId());
        out.writeOptionalLong(manifest.totalBuckets());
        out.writeOptionalStrings(manifest.extraFiles());
    }

    static ManifestFile read(AvroDecoder in) {
        Fields.readVersion(in, VERSION);
        return new ManifestFile(
                in.readString(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                Stats.read(in),
                in.readLong(),
                in.readOptionalInt(),
                in.readOptionalInt(),
                in.readOptionalInt(),
                in.readOptionalInt(),
                in.readOptionalLong(),
                in.readOptionalLong(),
                in.readOptionalInt(),
                in.readOptionalStrings());
    }
}
