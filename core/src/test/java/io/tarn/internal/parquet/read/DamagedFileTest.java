package io.tarn.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.format.ReadRequest;
import io.tarn.testing.RandomData;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DamagedFileTest {
    private static final RowType TYPE = RandomData.allTypes();
    private static final List<List<Object>> ROWS = new RandomData(7).rows(TYPE, 40);
    private static byte[] checksummed;

    @BeforeAll
    static void write(@TempDir Path directory) throws IOException {
        checksummed = new Writers(directory).tarn(TYPE, ROWS, Map.of());
    }

    @Test
    void aFlippedBitFailsItsPagesChecksum(@TempDir Path directory) throws IOException {
        RowType type = RowType.of(Field.of("n", DataTypes.BIGINT));
        byte[] file = new Writers(directory)
                .tarn(type, new RandomData(1).rows(type, 500), Map.of("file.compression", "none"));
        file[Footers.positionIn(file) / 2] ^= 1;

        assertRefused(file, type, ErrorCode.CORRUPT_FILE, "column n", "fails its checksum");
    }

    @Test
    void aFileCutAnywhereIsCorrupt() {
        for (int length = 0; length < checksummed.length; length += 1 + length / 50) {
            assertRefused(Arrays.copyOf(checksummed, length), TYPE, ErrorCode.CORRUPT_FILE);
        }
    }

    @Test
    void aRowCountThatTheColumnsDoNotBearOutIsCorrupt() throws IOException {
        byte[] file = Footers.change(
                checksummed, footer -> footer.getRow_groups().get(0).setNum_rows(1L << 60));

        assertRefused(file, RowType.of(), ErrorCode.CORRUPT_FILE);
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        SchemaElement group =
                new SchemaElement("g").setNum_children(1).setRepetition_type(FieldRepetitionType.OPTIONAL);
        byte[] file =
                Footers.change(checksummed, footer -> footer.getSchema().addAll(1, Collections.nCopies(50_000, group)));

        assertRefused(file, TYPE, ErrorCode.LIMIT_EXCEEDED, "nested more than 100 deep");
    }

    @Test
    void encryptionAndLzoAreRefusedByName() throws IOException {
        byte[] encryptedFooter = checksummed.clone();
        encryptedFooter[encryptedFooter.length - 1] = 'E';
        byte[] plainFooter = Footers.change(
                checksummed, footer -> footer.setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1())));
        byte[] lzo = Footers.change(
                checksummed,
                footer -> Footers.chunks(footer).get(0).getMeta_data().setCodec(CompressionCodec.LZO));

        assertRefused(encryptedFooter, TYPE, ErrorCode.UNSUPPORTED, "encryption");
        assertRefused(plainFooter, TYPE, ErrorCode.UNSUPPORTED, "encryption");
        assertRefused(lzo, TYPE, ErrorCode.UNSUPPORTED, "LZO");
    }

    static void assertRefused(byte[] content, RowType type, ErrorCode code, String... words) {
        MemoryFile file = new MemoryFile(content);
        assertThatThrownBy(() -> file.rows(ReadRequest.of(type))).isInstanceOfSatisfying(TarnException.class, e -> {
            assertThat(e.code()).isEqualTo(code);
            assertThat(e).hasMessageContaining(MemoryFile.NAME);
            Stream.of(words).forEach(word -> assertThat(e).hasMessageContaining(word));
        });
        assertThat(file.isClosed).isTrue();
    }
}
