package io.tarn.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.testing.RandomData;
import io.tarn.testing.RandomPredicates;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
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
    /** Without compression or checksums, so that damage reaches the decoders. */
    private static List<byte[]> unguarded;

    @BeforeAll
    static void write(@TempDir Path directory) throws IOException {
        Writers writers = new Writers(directory);
        checksummed = writers.tarn(TYPE, ROWS, Map.of());
        byte[] repeating = writers.tarn(
                TYPE,
                Collections.nCopies(10, ROWS.subList(0, 6)).stream()
                        .flatMap(List::stream)
                        .toList(),
                Map.of());
        unguarded = List.of(
                writers.parquetJava(checksummed, to -> to.withPageWriteChecksumEnabled(false)),
                writers.parquetJava(
                        checksummed,
                        to -> to.withPageWriteChecksumEnabled(false)
                                .withWriterVersion(WriterVersion.PARQUET_2_0)
                                .withDictionaryEncoding(false)),
                writers.parquetJava(
                        repeating,
                        to -> to.withPageWriteChecksumEnabled(false)
                                .withPageRowCountLimit(25)
                                .withMinRowCountForPageSizeCheck(1)));
    }

    @Test
    void randomDamageIsReportedOrGivesWellFormedBatches() {
        Set<ErrorCode> codes = new HashSet<>();
        for (long seed = 0; seed < Long.getLong("mutations", 6000); seed++) {
            RandomData data = new RandomData(seed);
            byte[] damaged = damage(seed % 4 == 0 ? checksummed : data.oneOf(unguarded), data.random());
            Filter filter =
                    seed % 3 == 0 ? Filter.bind(new RandomPredicates(data, TYPE, ROWS).next(), TYPE) : Filter.ALL;
            MemoryFile file = new MemoryFile(damaged);
            try (BatchReader reader = ParquetFormat.INSTANCE.read(file, new ReadRequest(TYPE, filter, 32))) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    // A copy visits every offset, span and dictionary id.
                    assertThat(batch.copy().rowCount()).isPositive();
                }
            } catch (TarnException e) {
                assertThat(e).as("seed %d", seed).hasMessageContaining(MemoryFile.NAME);
                codes.add(e.code());
            } catch (RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
            assertThat(file.isClosed).isTrue();
        }
        assertThat(codes).contains(ErrorCode.CORRUPT_FILE);
    }

    private static byte[] damage(byte[] file, Random random) {
        byte[] damaged = file.clone();
        int end = random.nextBoolean() ? file.length : Footers.positionIn(file);
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(end - 4);
            switch (random.nextInt(4)) {
                case 0 -> damaged[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> damaged[at] = (byte) random.nextInt();
                case 2 -> damaged[at] = 0;
                default -> Arrays.fill(damaged, at, at + 4, (byte) 0xFF);
            }
        }
        return damaged;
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
