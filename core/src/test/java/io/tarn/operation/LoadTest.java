package io.tarn.operation;

import static io.tarn.testing.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.parquet.read.ParquetFile;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import io.tarn.testing.Rows;
import io.tarn.testing.SharedData;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LoadTest {
    private static final TableName NAME = TableName.parse("shop.items");

    @TempDir
    Path directory;

    private Catalog catalog;

    @BeforeEach
    void openCatalog() {
        catalog =
                Tarn.catalog(Map.of("warehouse", directory.resolve("warehouse").toString()));
    }

    @AfterEach
    void closeCatalog() {
        catalog.close();
    }

    @Test
    void skipsAndCountsEmptyRowsUnlessAskedToKeepThem() throws IOException {
        Load load = load("id,v\n,\n1,a\n,\n2,\n,\n", "id,v\n,\n", "id\n3\n\n");

        Load.Result result = load.withPrimaryKey(List.of("id")).run(catalog);

        assertThat(result.skippedEmptyRows()).isEqualTo(5);
        assertThat(rows()).containsExactlyInAnyOrder(row(1L, "a"), row(2L, null), row(3L, null));
        assertThatThrownBy(() -> load("id,v\n,\n,b\n").run(catalog)).hasMessageContaining("line 3, column id");

        catalog.dropTable(NAME);
        load("id,v\n,\n1,a\n").keepingEmptyRows().run(catalog);
        assertThat(rows()).containsExactly(row(null, null), row(1L, "a"));
    }

    @Test
    void createsTheTableFromAllFilesInOneCommit() throws IOException {
        Load.Result result = load("id,code,price\n1,7,2\n2,8,3\n1,9,4\n", "PRICE;ID;code;note\n2.5;2;007;NA\n")
                .withPrimaryKey(List.of("Id"))
                .run(catalog);

        assertThat(result.rowCount()).isEqualTo(4);
        assertThat(result.createdTable()).isTrue();
        assertThat(result.snapshot().orElseThrow().id()).isOne();
        assertThat(catalog.table(NAME).schema().columns().toString())
                .isEqualTo("ROW<`id` BIGINT NOT NULL, `code` STRING, `price` DOUBLE, `note` STRING>");
        assertThat(rows()).containsExactlyInAnyOrder(row(1L, "9", 4.0, null), row(2L, "007", 2.5, "NA"));
    }

    /** Between its parts, such a stream has no bytes available, like a pipe whose writer pauses. */
    @Test
    void readsEveryMemberOfGzipFromAPipe() throws IOException {
        InputStream pipe = new SequenceInputStream(gzipped("id\n1\n"), gzipped("2\n"));

        Load.of(new LoadInput(List.of("-"), Map.of(), Map.of(), pipe, sample -> Optional.empty()), NAME)
                .run(catalog);

        assertThat(rows()).containsExactly(row(1L), row(2L));
    }

    @Test
    void refusesGzipThatIsCutAnywhereInALaterMember() throws IOException {
        byte[] second = gzipped("2\n").readAllBytes();
        for (int length = 1; length < second.length; length++) {
            InputStream cut = new SequenceInputStream(gzipped("id\n1\n"), new ByteArrayInputStream(second, 0, length));
            LoadInput input = new LoadInput(List.of("-"), Map.of(), Map.of(), cut, sample -> Optional.empty());

            assertThatThrownBy(() -> Load.of(input, NAME).run(catalog)).isInstanceOf(TarnException.class);
            assertThat(catalog.tableExists(NAME)).isFalse();
        }
    }

    private static InputStream gzipped(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream output = new GZIPOutputStream(packed)) {
            output.write(text.getBytes(UTF_8));
        }
        return new ByteArrayInputStream(packed.toByteArray());
    }

    @Test
    void overwriteReplacesEveryPartition() throws IOException {
        load("p,v\na,1\nb,2\n").partitionedBy(List.of("p")).run(catalog);

        load("p,v\na,3\n").overwriting().run(catalog);
        assertThat(rows()).containsExactly(row("a", 3L));

        load("p,v\n").overwriting().run(catalog);
        assertThat(rows()).isEmpty();
    }

    @Test
    void refusesSettingsThatContradictTheTable() throws IOException {
        Load load = load("id,v\n1,2\n");
        Load agreeing = load.withPrimaryKey(List.of("id")).withOptions(Map.of("bucket", "2"));
        agreeing.run(catalog);
        agreeing.run(catalog);

        assertThatThrownBy(() -> load.withPrimaryKey(List.of("v")).run(catalog))
                .hasMessageContaining("has the primary key (id), not (v)");
        assertThatThrownBy(() -> load.partitionedBy(List.of("v")).run(catalog))
                .hasMessageContaining("has no partition key");
        assertThatThrownBy(() -> load.withOptions(Map.of("bucket", "3")).run(catalog))
                .hasMessageContaining("another value for the option bucket");
    }

    @Test
    void aFailedFirstLoadLeavesNothing() throws IOException {
        Load load = load("id,v\n1,a\n", "id,v\n2,b\n,c\n");

        assertThatThrownBy(() -> load.withPrimaryKey(List.of("id")).run(catalog))
                .hasMessageContaining("1.csv, line 3, column id: the value is missing");
        assertThatThrownBy(() -> load.withPrimaryKey(List.of("idd")).run(catalog))
                .hasMessageContaining("Did you mean 'id'?");
        assertThatThrownBy(() -> load.withOptions(Map.of("bucket", "many")).run(catalog))
                .hasMessageContaining("bucket");
        assertThat(catalog.databaseExists(NAME.database())).isFalse();
        assertThat(storedFiles()).isEmpty();
    }

    @Test
    void aNewTableAppearsOnlyWithItsRows() throws IOException {
        Load load = load("v\n7\n");

        load.run(catalog, whileLoading(() -> assertThat(catalog.listDatabases()).isEmpty()));

        assertThat(rows()).containsExactly(row(7L));
    }

    @Test
    void aFailedLoadKeepsATableThatSomebodyCommittedToMeanwhile() throws IOException {
        Load load = load("v\n7\n");
        ProgressListener interloper = whileLoading(() -> {
            load.run(catalog);
            throw new IllegalStateException("stopped");
        });

        assertThatThrownBy(() -> load.run(catalog, interloper)).hasMessage("stopped");
        assertThat(rows()).containsExactly(row(7L));
    }

    @Test
    void twoFirstLoadsBothLand() throws IOException {
        Load load = load("v\n7\n");

        Load.Result slower = load.run(catalog, whileLoading(() -> {
            if (!catalog.tableExists(NAME)) {
                load.run(catalog);
            }
        }));

        assertThat(slower.createdTable()).isFalse();
        assertThat(rows()).containsExactly(row(7L), row(7L));
        assertThat(storedFiles()).allMatch(file -> file.startsWith(directory.resolve("warehouse/shop.db/items")));
    }

    @Test
    void severalWritersKeepTheOrderAndAllOrNothing() throws IOException {
        int count = 100_000;
        String filler = "x".repeat(200);
        String text = IntStream.range(0, count)
                .mapToObj(i -> i + "," + filler + "\n")
                .collect(Collectors.joining("", "n,filler\n", ""));
        load(text).run(catalog);
        List<Path> before = storedFiles();

        assertThatThrownBy(() -> load(text + "oops,y\n").run(catalog))
                .hasMessageContaining("line 100002, column n: 'oops'");
        assertThat(storedFiles()).isEqualTo(before);
        assertThat(Rows.readAll(catalog.table(NAME).newScan().select("n").read()))
                .isEqualTo(LongStream.range(0, count).mapToObj(Rows::row).toList());
    }

    @Test
    void namesTheFileThatDoesNotMatch() throws IOException {
        catalog.createDatabase(NAME.database());
        catalog.createTable(NAME, TableDefinition.of(Field.of("code", DataTypes.varchar(2))));

        assertThatThrownBy(() -> load("code\nab\n", "cod\nab\n").run(catalog))
                .hasMessageContaining("1.csv does not match the table: There is no column 'cod'.");
        assertThatThrownBy(() -> load("code\nab\nabc\n").run(catalog))
                .hasMessageContaining("0.csv, line 3, column code: 'abc' does not fit VARCHAR(2)");
        assertThat(catalog.table(NAME).latestSnapshot()).isEmpty();
    }

    @Test
    void refusesParquetTextThatIsNotUtf8() {
        RowType type = RowType.of(Field.of("name", DataTypes.STRING));
        Vector names = Values.vector(DataTypes.BYTES, List.of(new byte[] {'a'}, new byte[] {(byte) 0xE9}));
        Table source = catalog.createTable(TableName.parse("source"), TableDefinition.of(type));
        source.write(new Batch(type, 2, List.of(names)));
        Path file = directory.resolve("names.parquet");
        Export.to(file).run(source.newScan());

        assertThatThrownBy(() -> Load.of(List.of(file), NAME).run(catalog))
                .hasMessageContaining("names.parquet, row 2, column name: '\\xE9' is not valid UTF-8");
    }

    @ParameterizedTest
    @CsvSource({"runways, 48353, 13962807464", "regions, 4254, 1356124246"})
    void upsertsRealDataFourYearsLater(String name, int rowCount, long idSum) {
        Load.of(List.of(SharedData.path("real/" + name + "-2022-01-01.csv")), NAME)
                .withPrimaryKey(List.of("id"))
                .run(catalog);
        Load.of(List.of(SharedData.path("real/" + name + "-2026-08-22.csv")), NAME)
                .run(catalog);

        List<List<Object>> rows = rows();
        assertThat(rows).hasSize(rowCount);
        assertThat(rows.stream().mapToLong(row -> (Long) row.get(0)).sum()).isEqualTo(idSum);
    }

    @Test
    void loadsTheFilesOfOtherParquetWriters() throws IOException {
        List<Path> files;
        try (Stream<Path> listed = Files.list(SharedData.path("parquet"))) {
            files = listed.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
        assertThat(files).isNotEmpty().allSatisfy(file -> {
            TableName name = TableName.parse("t" + files.indexOf(file));
            Load.of(List.of(file), name).run(catalog);
            try (ParquetFile parquet = ParquetFile.open(new LocalStorage().open(Location.of(file)))) {
                List<List<Object>> expected =
                        Rows.readAll(parquet.read(ReadRequest.of(parquet.type()), 0, parquet.rowGroupCount()));

                assertThat(Rows.comparable(
                                Rows.readAll(catalog.table(name).newScan().read())))
                        .isEqualTo(Rows.comparable(expected));
            }
        });
    }

    private static ProgressListener whileLoading(Runnable action) {
        return new ProgressListener() {
            @Override
            public void begin(String stage, long total, Unit unit) {
                if (stage.equals("Loading")) {
                    action.run();
                }
            }

            @Override
            public void advance(long amount) {}
        };
    }

    private Load load(String... contents) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String content : contents) {
            files.add(Files.writeString(directory.resolve(files.size() + ".csv"), content));
        }
        return Load.of(files, NAME);
    }

    private List<List<Object>> rows() {
        return Rows.readAll(catalog.table(NAME).newScan().read());
    }

    private List<Path> storedFiles() throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(file ->
                            Files.isRegularFile(file) && !file.getParent().equals(directory))
                    .sorted()
                    .toList();
        }
    }
}
