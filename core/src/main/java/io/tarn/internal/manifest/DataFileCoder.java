package io.tarn.internal.manifest;

import static io.tarn.internal.manifest.Fields.BYTES;
import static io.tarn.internal.manifest.Fields.INT;
import static io.tarn.internal.manifest.Fields.LONG;
import static io.tarn.internal.manifest.Fields.STRING;
import static io.tarn.internal.manifest.Fields.STRINGS;
import static io.tarn.internal.manifest.Fields.optional;
import static io.tarn.internal.manifest.Fields.required;

import io.tarn.internal.avro.AvroDecoder;
import io.tarn.internal.avro.AvroEncoder;
import io.tarn.internal.binaryrow.BinaryRow;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code _FILE} record of a manifest entry. */
final class DataFileCoder {
    static final String SCHEMA = Fields.record(
            "record__FILE",
            required("_FILE_NAME", STRING),
            required("_FILE_SIZE", LONG),
            required("_ROW_COUNT", LONG),
            required("_MIN_KEY", BYTES),
            required("_MAX_KEY", BYTES),
            required("_KEY_STATS", Stats.schema("record__FILE__KEY_STATS")),
            required("_VALUE_STATS", Stats.schema("record__FILE__VALUE_STATS")),
            required("_MIN_SEQUENCE_NUMBER", LONG),
            required("_MAX_SEQUENCE_NUMBER", LONG),
            required("_SCHEMA_ID", LONG),
            required("_LEVEL", INT),
            required("_EXTRA_FILES", STRINGS),
            optional("_CREATION_TIME", "{\"type\":\"long\",\"logicalType\":\"timestamp-millis\"}"),
            optional("_DELETE_ROW_COUNT", LONG),
            optional("_EMBEDDED_FILE_INDEX", BYTES),
            optional("_FILE_SOURCE", INT),
            optional("_VALUE_STATS_COLS", STRINGS),
            optional("_EXTERNAL_PATH", STRING),
            optional("_FIRST_ROW_ID", LONG),
            optional("_WRITE_COLS", STRINGS),
            optional("_WRITE_COLS_SEQUENCES", Fields.array(LONG)));

    private static final DataFile.Source[] SOURCES = {DataFile.Source.WRITTEN, DataFile.Source.COMPACTED};

    /** Files mostly cover the same columns as the one before, and then share its list. */
    private byte[] lastColumnBytes = {};

    private @Nullable List<String> lastColumns;

    static void write(DataFile file, AvroEncoder out) {
        DataFile.Extras extras = file.extras();
        out.writeString(file.name());
        out.writeLong(file.sizeBytes());
        out.writeLong(file.rowCount());
        out.writeBytes(file.minKey().bytes());
        out.writeBytes(file.maxKey().bytes());
        file.keyStats().write(out);
        file.valueStats().write(out);
        out.writeLong(file.minSequence());
        out.writeLong(file.maxSequence());
        out.writeLong(file.schemaId());
        out.writeLong(file.level());
        out.writeStrings(extras.extraFiles());
        out.writeOptionalLong(file.creationTime());
        out.writeOptionalLong(file.retractionCount());
        writeIndex(extras.embeddedIndex(), out);
        out.writeOptionalLong(file.source() == null ? null : file.source() == DataFile.Source.WRITTEN ? 0 : 1);
        out.writeOptionalStrings(file.valueStatsColumns());
        out.writeOptionalString(extras.externalPath());
        out.writeOptionalLong(extras.firstRowId());
        out.writeOptionalStrings(extras.writeColumns());
        writeSequences(extras.writeColumnSequences(), out);
    }

    DataFile read(AvroDecoder in, boolean keepsStats) {
        String name = in.readString();
        long sizeBytes = in.readLong();
        long rowCount = in.readLong();
        BinaryRow minKey = Fields.readRow(in, BinaryRow.EMPTY);
        BinaryRow maxKey = Fields.readRow(in, minKey);
        Stats keyStats = readStats(in, keepsStats);
        Stats valueStats = readStats(in, keepsStats);
        long minSequence = in.readLong();
        long maxSequence = in.readLong();
        long schemaId = in.readLong();
        int level = in.readInt();
        List<String> extraFiles = in.readStrings();
        Long creationTime = in.readOptionalLong();
        Long retractionCount = in.readOptionalLong();
        ByteBuffer index = in.readPresence() ? ByteBuffer.wrap(in.readBytes()) : null;
        DataFile.Source source = in.readPresence() ? SOURCES[in.readChoice(SOURCES.length)] : null;
        List<String> statsColumns = readStatsColumns(in);
        return new DataFile(
                name,
                sizeBytes,
                rowCount,
                minKey,
                maxKey,
                keyStats,
                valueStats,
                statsColumns,
                minSequence,
                maxSequence,
                schemaId,
                level,
                creationTime,
                retractionCount,
                source,
                readExtras(in, extraFiles, index));
    }

    private static Stats readStats(AvroDecoder in, boolean keeps) {
        if (keeps) {
            return Stats.read(in);
        }
        Stats.skip(in);
        return Stats.EMPTY;
    }

    /** Steps over a record, allocating only for the rare fields. */
    void skip(AvroDecoder in) {
        in.skipBytes();
        skipNumbers(in, 2);
        in.skipBytes();
        in.skipBytes();
        Stats.skip(in);
        Stats.skip(in);
        skipNumbers(in, 4);
        in.readStrings();
        skipOptionalNumber(in);
        skipOptionalNumber(in);
        if (in.readPresence()) {
            in.skipBytes();
        }
        skipOptionalNumber(in);
        readStatsColumns(in);
        readExtras(in, List.of(), null);
    }

    private static void skipNumbers(AvroDecoder in, int count) {
        for (int i = 0; i < count; i++) {
            in.readLong();
        }
    }

    private static void skipOptionalNumber(AvroDecoder in) {
        if (in.readPresence()) {
            in.readLong();
        }
    }

    private @Nullable List<String> readStatsColumns(AvroDecoder in) {
        if (!in.readPresence()) {
            return null;
        }
        if (lastColumns == null || !in.skipIfNext(lastColumnBytes)) {
            int start = in.position();
            lastColumns = in.readStrings();
            lastColumnBytes = in.copySince(start);
        }
        return lastColumns;
    }

    private static DataFile.Extras readExtras(AvroDecoder in, List<String> extraFiles, @Nullable ByteBuffer index) {
        String externalPath = in.readOptionalString();
        Long firstRowId = in.readOptionalLong();
        List<String> writeColumns = in.readOptionalStrings();
        List<Long> sequences = in.readPresence() ? readSequences(in) : null;
        boolean none = extraFiles.isEmpty()
                && index == null
                && externalPath == null
                && firstRowId == null
                && writeColumns == null
                && sequences == null;
        return none
                ? DataFile.Extras.NONE
                : new DataFile.Extras(extraFiles, index, externalPath, firstRowId, writeColumns, sequences);
    }

    private static List<Long> readSequences(AvroDecoder in) {
        List<Long> sequences = new ArrayList<>();
        for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (int i = 0; i < count; i++) {
                sequences.add(in.readLong());
            }
        }
        return List.copyOf(sequences);
    }

    private static void writeSequences(@Nullable List<Long> sequences, AvroEncoder out) {
        out.writePresence(sequences != null);
        if (sequences != null) {
            out.startItems(sequences.size());
            sequences.forEach(out::writeLong);
            out.endItems();
        }
    }

    private static void writeIndex(@Nullable ByteBuffer index, AvroEncoder out) {
        out.writePresence(index != null);
        if (index != null) {
            byte[] bytes = new byte[index.remaining()];
            index.get(index.position(), bytes);
            out.writeBytes(bytes);
        }
    }
}
