package io.tarn.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.predicate.Predicate;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

/** Pages that old writers made and today's do not, in a column {@code repeated binary x}. */
final class HandmadePagesTest {
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private int valueCount;

    @Test
    void aRowMayRunOnThroughSeveralPages() throws IOException {
        addPage("010", "111", "abc");
        addPage("11", "11", "de");
        addPage("1001", "1011", "fgh");
        byte[] file = finish(4);
        RowType type = RowType.of(Field.of("x", DataTypes.array(DataTypes.STRING)));
        List<String> rows = List.of("[[a, b]]", "[[c, d, e, f]]", "[[]]", "[[g, h]]");

        assertThat(MemoryFile.rowsOf(file, type)).hasToString(rows.toString());
        for (int row = 0; row < rows.size(); row++) {
            Filter filter =
                    Filter.bind(Predicate.equal(ReadRequest.POSITION.name(), row), RowType.of(ReadRequest.POSITION));
            assertThat(new MemoryFile(file).rows(new ReadRequest(type, filter, 10)))
                    .hasToString("[" + rows.get(row) + "]");
        }
    }

    @Test
    void pagesWithFewerRowsThanTheFooterSaysAreCorrupt() throws IOException {
        addPage("011", "111", "abc");
        byte[] file = finish(2);

        DamagedFileTest.assertRefused(file, MemoryFile.typeOf(file), ErrorCode.CORRUPT_FILE, "column x");
    }

    /** The levels are written as BIT_PACKED, and each letter is a value. */
    private void addPage(String repetitions, String definitions, String letters) throws IOException {
        ByteBuffer body = ByteBuffer.allocate(2 + 5 * letters.length()).order(ByteOrder.LITTLE_ENDIAN);
        for (String levels : List.of(repetitions, definitions)) {
            body.put((byte) (Integer.parseInt(levels, 2) << (8 - levels.length())));
        }
        letters.chars().forEach(letter -> body.putInt(1).put((byte) letter));
        DataPageHeader details =
                new DataPageHeader(repetitions.length(), Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED);
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, body.capacity(), body.capacity()).setData_page_header(details),
                pages);
        pages.write(body.array());
        valueCount += repetitions.length();
    }

    private byte[] finish(int rowCount) throws IOException {
        List<SchemaElement> schema = List.of(
                new SchemaElement("m").setNum_children(1),
                new SchemaElement("x").setType(Type.BYTE_ARRAY).setRepetition_type(FieldRepetitionType.REPEATED));
        ColumnMetaData chunk = new ColumnMetaData(
                Type.BYTE_ARRAY,
                List.of(Encoding.PLAIN),
                List.of("x"),
                CompressionCodec.UNCOMPRESSED,
                valueCount,
                pages.size(),
                pages.size(),
                4);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), pages.size(), rowCount);
        return Footers.join(pages.toByteArray(), new FileMetaData(1, schema, rowCount, List.of(group)));
    }
}
