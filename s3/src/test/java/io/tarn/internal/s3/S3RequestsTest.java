package io.tarn.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.internal.concurrent.Workers;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.FileStatus;
import io.tarn.storage.InputFile;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts what reaches the store. */
final class S3RequestsTest {
    private final Gateway gateway = new Gateway();
    private final Storage storage = Storages.open(gateway.options());
    private final Location root = gateway.bucket.location();

    S3RequestsTest() throws IOException {}

    @AfterEach
    void close() {
        storage.close();
        gateway.close();
    }

    @Test
    void aSmallFileCostsOneRequest() {
        storage.replace(root.child("f"), new byte[100_000]);
        try (InputFile input = storage.open(root.child("f"))) {
            input.willReadAll();
            input.read(input.sizeBytes() - 8, new byte[8], 0, 8);
            input.read(0, new byte[50_000], 0, 50_000);
        }
        assertThat(gateway.requests).map(line -> line.substring(0, 3)).containsExactly("PUT", "GET");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "orc"})
    void aScanFetchesBlocksRatherThanPagesOrColumns(String format) {
        List<Field> columns = IntStream.range(0, 40)
                .mapToObj(i -> Field.of("c" + i, DataTypes.BIGINT))
                .toList();
        Random random = new Random(1);
        List<List<Long>> rows = IntStream.range(0, 30_000)
                .mapToObj(i -> random.longs(columns.size()).boxed().toList())
                .toList();
        try (Catalog catalog = Tarn.catalog(gateway.options())) {
            Table table = catalog.createTable(
                    TableFixtures.NAME,
                    TableDefinition.of(columns.toArray(Field[]::new))
                            .withOption("file.format", format)
                            .withOption("parquet.page.size", "32768"));
            table.write(Rows.batch(table.schema().columns(), rows));
            assertThat(gateway.requests).anyMatch(line -> line.contains("partNumber=2"));

            gateway.requests.clear();
            String[] alternate =
                    IntStream.range(0, 20).mapToObj(i -> "c" + 2 * i).toArray(String[]::new);
            List<List<Long>> expected = rows.stream()
                    .map(row ->
                            IntStream.range(0, 20).mapToObj(i -> row.get(2 * i)).toList())
                    .toList();
            assertThat(Rows.readAll(table.newScan().select(alternate).read()).equals(expected))
                    .isTrue();
            assertThat(gateway.requests)
                    .filteredOn(line -> line.endsWith("." + format))
                    .hasSizeBetween(2, alternate.length / 2);
        }
    }

    @Test
    void listsInPagesAndDeletesInBatches() {
        List<Location> files = IntStream.rangeClosed(0, ObjectStore.MAX_KEYS)
                .mapToObj(i -> root.child("d/" + i))
                .toList();
        try (Storage direct = Storages.open(gateway.bucket.options())) {
            new Workers(8).forEach(files.size(), i -> direct.replace(files.get(i), new byte[0]));
        }
        assertThat(storage.list(root.child("d")))
                .extracting(FileStatus::location)
                .hasSameSizeAs(files)
                .hasSameElementsAs(files);
        List<FileStatus> walked = new ArrayList<>();
        storage.forEachFile(root, walked::add);
        assertThat(walked).hasSameSizeAs(files);
        storage.deleteAll(files);
        assertThat(gateway.requests).hasSize(2 + 2 + 2);
        assertThat(storage.list(root)).isEmpty();
    }
}
