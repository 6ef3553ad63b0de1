package io.tarn.internal.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.types.DataType;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** Reads files with the reference implementation, which verifies every page's checksum. */
final class ParquetJava {
    private ParquetJava() {}

    static ParquetFileReader open(Path file) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .usePageChecksumVerification(true)
                        .build());
    }

    static List<BlockMetaData> rowGroups(Path file) throws IOException {
        try (ParquetFileReader reader = open(file)) {
            return reader.getRowGroups();
        }
    }

    static List<List<Object>> read(Path file, RowType type) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (ParquetFileReader reader = open(file)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long i = 0; i < pages.getRowCount(); i++) {
                    rows.add(row(records.read(), type.children()));
                }
            }
        }
        return rows;
    }

    private static List<Object> row(Group group, List<DataType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> value(group, i, types.get(i)))
                .toList();
    }

    private static Object value(Group group, int field, DataType type) {
        if (group.getFieldRepetitionCount(field) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case ROW -> row(group.getGroup(field, 0), type.children());
            case ARRAY ->
                entries(group.getGroup(field, 0), type.children())
                        .map(entry -> entry.get(0))
                        .toList();
            case MAP, MULTISET -> {
                Map<Object, Object> map = new LinkedHashMap<>();
                entries(group.getGroup(field, 0), type.children().get(0).children())
                        .forEach(entry -> map.put(entry.get(0), entry.get(1)));
                yield map;
            }
            default -> scalar((ScalarType) type, physical(group, field));
        };
    }

    private static Stream<List<Object>> entries(Group list, List<DataType> types) {
        return IntStream.range(0, list.getFieldRepetitionCount(0)).mapToObj(i -> row(list.getGroup(0, i), types));
    }

    private static Object physical(Group group, int field) {
        return switch (group.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> (Object) group.getBoolean(field, 0);
            case INT32 -> (Object) group.getInteger(field, 0);
            case INT64 -> (Object) group.getLong(field, 0);
            case FLOAT -> (Object) group.getFloat(field, 0);
            case DOUBLE -> (Object) group.getDouble(field, 0);
            case INT96 -> group.getInt96(field, 0);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> group.getBinary(field, 0);
        };
    }

    /** The value that parquet-java's physical one stands for. */
    static Object scalar(ScalarType type, Object physical) {
        byte[] bytes = physical instanceof org.apache.parquet.io.api.Binary binary ? binary.getBytes() : null;
        long number = physical instanceof Number boxed ? boxed.longValue() : 0;
        return switch (type.kind()) {
            case TINYINT -> (Object) (byte) number;
            case SMALLINT -> (Object) (short) number;
            case DECIMAL ->
                new BigDecimal(bytes == null ? BigInteger.valueOf(number) : new BigInteger(bytes), type.scale());
            case CHAR, VARCHAR -> new String(bytes, UTF_8);
            case BINARY, VARBINARY -> bytes;
            case DATE -> LocalDate.ofEpochDay(number);
            case TIME -> LocalTime.ofNanoOfDay(number * 1_000_000);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(type, number, bytes), ZoneOffset.UTC);
            case TIMESTAMP_LTZ -> instant(type, number, bytes);
            default -> physical;
        };
    }

    private static Instant instant(ScalarType type, long ticks, byte[] int96) {
        if (int96 == null) {
            return Instant.EPOCH.plus(
                    Duration.ofNanos(type.precision() <= 3 ? 1_000_000 : 1000).multipliedBy(ticks));
        }
        ByteBuffer parts = ByteBuffer.wrap(int96).order(ByteOrder.LITTLE_ENDIAN);
        return Instant.ofEpochSecond((parts.getInt(8) - 2_440_588L) * 86_400, parts.getLong(0));
    }
}
