package io.tarn.internal.avro;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.ReadRequest;
import io.tarn.storage.Location;
import io.tarn.testing.FileFormatContract;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;

final class AvroFormatTest extends FileFormatContract {
    @Override
    protected FileFormat format() {
        return AvroFormat.INSTANCE;
    }

    @Override
    protected List<String> codecs() {
        return List.of("zstd", "snappy", "deflate", "null");
    }

    @Override
    protected Map<String, String> smallParts() {
        return Map.of();
    }

    @Test
    void aFileLargerThanTheReadersWindowReadsHereAndInAvrosLibrary() throws IOException {
        List<List<Object>> rows = IntStream.range(0, 40)
                .mapToObj(i -> row(i, "x".repeat(i * i * 500)))
                .toList();
        Location file = write(SIMPLE, rows, Map.of("avro.codec", "null")).file();

        assertReads(file, ReadRequest.of(SIMPLE), rows);
        List<List<Object>> theirs = new ArrayList<>();
        try (DataFileReader<GenericRecord> reader =
                new DataFileReader<>(directory.resolve(file.name()).toFile(), new GenericDatumReader<>())) {
            assertThat(reader.getMetaString("avro.codec")).isEqualTo("null");
            reader.forEach(
                    record -> theirs.add(row(record.get("k"), record.get("v").toString())));
        }
        assertThat(theirs.equals(rows)).isTrue();
    }

    @Test
    void readsOtherWritersUnionsAndFixedDecimals() throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "r", "fields": [
                  {"name": "either", "type": ["int", "string"]},
                  {"name": "n", "type": ["int", "null"]},
                  {"name": "d", "type":
                    {"type": "fixed", "name": "f", "size": 2, "logicalType": "decimal", "precision": 4, "scale": 2}}]}
                """);
        Path path = directory.resolve("other");
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, path.toFile())
                    .append(new GenericRecordBuilder(schema)
                            .set("either", "x")
                            .set("n", 5)
                            .set("d", new GenericData.Fixed(schema.getField("d").schema(), new byte[] {-1, 6}))
                            .build());
        }

        RowType wanted = RowType.of(Field.of("n", DataTypes.BIGINT), Field.of("d", DataTypes.decimal(4, 2)));
        assertReads(Location.of(path), ReadRequest.of(wanted), List.of(row(5L, new BigDecimal("-2.50"))));
        ReadRequest union = ReadRequest.of(RowType.of(Field.of("either", DataTypes.INT)));
        assertFails(ErrorCode.INVALID_DATA, () -> read(format(), Location.of(path), union), "Column either");
    }

    /** Spark names a nested record after its field, in a namespace made of the path to it. */
    @Test
    void tellsTypesOfOneNameApartByTheirNamespaces() throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "order", "namespace": "shop", "fields": [
                  {"name": "a", "type": {"type": "record", "name": "code", "fields": [{"name": "v", "type": "int"}]}},
                  {"name": "b", "type":
                    {"type": "record", "name": "code", "namespace": "bank", "fields": [{"name": "v", "type": "string"}]}},
                  {"name": "c", "type": "code"},
                  {"name": "d", "type": "bank.code"}]}
                """);
        GenericRecord number = new GenericRecordBuilder(schema.getField("a").schema())
                .set("v", 7)
                .build();
        GenericRecord text = new GenericRecordBuilder(schema.getField("b").schema())
                .set("v", "x")
                .build();
        Path path = directory.resolve("other");
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, path.toFile())
                    .append(new GenericRecordBuilder(schema)
                            .set("a", number)
                            .set("b", text)
                            .set("c", number)
                            .set("d", text)
                            .build());
        }
        RowType wanted = RowType.of(
                Field.of("c", RowType.of(Field.of("v", DataTypes.INT))),
                Field.of("d", RowType.of(Field.of("v", DataTypes.STRING))));

        assertReads(Location.of(path), ReadRequest.of(wanted), List.of(row(row(7), row("x"))));
    }
}
