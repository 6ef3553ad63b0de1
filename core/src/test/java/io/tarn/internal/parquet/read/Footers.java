package io.tarn.internal.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Edits footers, to make files that no writer at hand would. */
final class Footers {
    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

    private Footers() {}

    static int positionIn(byte[] file) {
        int trailer = file.length - Integer.BYTES - MAGIC.length;
        return trailer - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(trailer);
    }

    static byte[] change(byte[] file, Consumer<FileMetaData> change) throws IOException {
        int position = positionIn(file);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, position, file.length - position));
        change.accept(footer);
        return join(Arrays.copyOfRange(file, MAGIC.length, position), footer);
    }

    static byte[] join(byte[] pages, FileMetaData footer) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(MAGIC);
        out.write(pages);
        Util.writeFileMetaData(footer, out);
        int footerBytes = out.size() - pages.length - MAGIC.length;
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footerBytes)
                .array());
        out.write(MAGIC);
        return out.toByteArray();
    }

    static List<ColumnChunk> chunks(FileMetaData footer) {
        return footer.getRow_groups().stream()
                .flatMap(group -> group.getColumns().stream())
                .toList();
    }

    static void dropPageIndexes(FileMetaData footer) {
        for (ColumnChunk chunk : chunks(footer)) {
            chunk.unsetOffset_index_offset();
            chunk.unsetColumn_index_offset();
        }
    }
}
