package io.tarn.internal.avro;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks the container code against Apache Avro's library. */
class AvroFileTest {
    private static final String ID = "{'name':'id','type':'long'}";
    private static final String TAGS = "{'name':'tags','type':['null',{'type':'array','items':'string'}]}";
    private static final String SCHEMA = record(ID, TAGS);
    private static final AvroLayout LAYOUT = new AvroLayout(SCHEMA);

    @ParameterizedTest
    @EnumSource(AvroCodec.class)
    void avroReadsWhatTarnWrites(AvroCodec codec) throws IOException {
        List<List<Object>> rows = rows();
        AvroFileWriter file = new AvroFileWriter(LAYOUT, codec);
        for (List<Object> row : rows) {
            AvroEncoder out = file.next();
            out.writeLong((long) row.get(0));
            out.writeOptionalStrings(texts(row.get(1)));
        }

        List<List<Object>> read = new ArrayList<>();
        try (var records = new DataFileStream<GenericRecord>(
                new ByteArrayInputStream(file.finish()), new GenericDatumReader<>())) {
            records.forEach(record -> read.add(Rows.row(record.get("id"), texts(record.get("tags")))));
        }
        assertThat(read).isEqualTo(rows);
    }

    @ParameterizedTest
    @EnumSource(AvroCodec.class)
    void tarnReadsWhatAvroWrites(AvroCodec codec) throws IOException {
        assertThat(read(avroFile(SCHEMA, codec.headerName(), rows()))).isEqualTo(rows());
    }

    @Test
    void fieldsAreMatchedByName() throws IOException {
        String reordered = record(
                "{'name':'later','type':['null',{'type':'map','values':'double'}]}",
                "{'name':'tags','type':[{'type':'array','items':['string','null']},'null']}",
                "{'name':'id','type':'int'}");
        byte[] file = avroFile(reordered, "null", List.of(Rows.row(null, List.of("a"), 7), Rows.row(null, null, -8)));

        assertThat(read(file)).containsExactly(Rows.row(7L, List.of("a")), Rows.row(-8L, null));
        assertThat(read(avroFile(record(ID), "null", List.of(Rows.row(5L))))).containsExactly(Rows.row(5L, null));
    }

    @Test
    void whatWouldBeLostIsRefused() throws IOException {
        byte[] unknownField =
                avroFile(record(ID, "{'name':'later','type':['null','int']}"), "null", List.of(Rows.row(1L, 2)));
        byte[] unknownCodec = avroFile(SCHEMA, "bzip2", List.of());
        byte[] missingField = avroFile(record(TAGS), "null", List.of());
        byte[] otherType = avroFile(record("{'name':'id','type':'string'}"), "null", List.of());

        assertFails(ErrorCode.UNSUPPORTED, () -> read(unknownField), "field later");
        assertFails(ErrorCode.UNSUPPORTED, () -> read(unknownCodec), "'bzip2'");
        assertThatThrownBy(() -> read(missingField)).hasMessage("it lacks the field id");
        assertThatThrownBy(() -> read(otherType)).hasMessage("its field id is STRING, not LONG");
    }

    @ParameterizedTest
    @EnumSource(AvroCodec.class)
    void aFileCutInsideItsHeaderOrABlockIsMalformed(AvroCodec codec) throws IOException {
        int headerBytes = avroFile(SCHEMA, codec.headerName(), List.of()).length;
        byte[] file = avroFile(SCHEMA, codec.headerName(), rows().subList(1, 20));
        for (int length = 0; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            if (length != headerBytes) {
                assertThatThrownBy(() -> read(cut)).as("%d bytes", length).isInstanceOf(IllegalArgumentException.class);
            }
        }
    }

    /** Enough for several blocks, one of which outgrows the reader's first buffer. */
    private static List<List<Object>> rows() {
        RandomData data = new RandomData(1);
        List<List<Object>> rows = new ArrayList<>(List.of(Rows.row(0L, List.of("x".repeat(700_000)))));
        rows.addAll(data.rows(
                RowType.of(
                        Field.of("id", DataTypes.BIGINT.notNull()),
                        Field.of("tags", DataTypes.array(DataTypes.STRING.notNull()))),
                8000));
        return rows;
    }

    private static List<String> texts(Object values) {
        return values == null
                ? null
                : ((List<?>) values).stream().map(Object::toString).toList();
    }

    private static String record(String... fields) {
        return ("{'type':'record','name':'r','fields':[" + String.join(",", fields) + "]}").replace('\'', '"');
    }

    private static List<List<Object>> read(byte[] file) {
        return new AvroFileReader(file, LAYOUT).readAll(in -> Rows.row(in.readLong(), in.readOptionalStrings()));
    }

    private static byte[] avroFile(String json, String codec, List<List<Object>> rows) throws IOException {
        Schema schema = new Schema.Parser().parse(json);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, file);
            for (List<Object> row : rows) {
                GenericRecord record = new GenericData.Record(schema);
                for (int i = 0; i < row.size(); i++) {
                    record.put(i, row.get(i));
                }
                writer.append(record);
            }
        }
        return file.toByteArray();
    }
}
