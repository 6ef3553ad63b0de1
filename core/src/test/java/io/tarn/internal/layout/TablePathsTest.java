package io.tarn.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.Values;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.BucketId;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.Location;
import io.tarn.testing.Rows;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablePathsTest {
    private static final Location TABLE = new Location("/w/t");

    @ParameterizedTest
    @CsvSource({
        "a/b, a%2Fb",
        "a%2Fb, a%252Fb",
        "x=1, x%3D1",
        "1:2, 1%3A2",
        "a+b, a+b",
        "a b, a b",
        "é, é",
        "'a\tb', a%09b",
        "'', __DEFAULT_PARTITION__",
        "' ', __DEFAULT_PARTITION__",
        ", __DEFAULT_PARTITION__"
    })
    void valuesAreEscapedOnce(String value, String spelled) {
        assertThat(paths(DataTypes.STRING, Map.of()).bucketDirectory(bucket(DataTypes.STRING, value)))
                .hasToString("/w/t/p%3A=" + spelled + "/bucket-3");
    }

    @Test
    void optionsAndExternalPathsMoveFiles() {
        BucketId bucket = bucket(DataTypes.DATE, LocalDate.of(2024, 1, 2));
        TablePaths plain = paths(DataTypes.DATE, Map.of());
        TablePaths moved = paths(
                DataTypes.DATE,
                Map.of(
                        "data-file.path-directory",
                        "d",
                        "index-file-in-data-file-dir",
                        "true",
                        "partition.legacy-name",
                        "false"));

        assertThat(plain.bucketDirectory(bucket)).hasToString("/w/t/p%3A=19724/bucket-3");
        assertThat(plain.describe(bucket.partition())).isEqualTo("p:=2024-01-02");
        assertThat(plain.indexFile(bucket, "i")).hasToString("/w/t/index/i");
        assertThat(moved.indexFile(bucket, "i")).hasToString("/w/t/d/p%3A=2024-01-02/bucket-3/i");
        assertThat(moved.indexFile(
                        new IndexEntry(bucket.partition(), 3, IndexEntry.HASH, "i", 4, 1, null, "file:/far/i")))
                .hasToString("file:/far/i");
    }

    @Test
    void fileNamesDifferBetweenInstancesAndCalls() {
        assertThat(IntStream.range(0, 1000)
                        .parallel()
                        .mapToObj(i -> new FileNames())
                        .flatMap(names -> Stream.of(names.next("data-", ".parquet"), names.next("data-", ".parquet"))))
                .allMatch(name -> name.matches("data-[0-9a-f-]{36}-[01]\\.parquet"))
                .doesNotHaveDuplicates();
    }

    private static TablePaths paths(DataType type, Map<String, String> options) {
        return new TablePaths(
                TABLE,
                SchemaFactory.create(
                        TableDefinition.of(Field.of("p:", type))
                                .partitionedBy("p:")
                                .withOptions(options),
                        0));
    }

    private static BucketId bucket(DataType type, Object value) {
        return new BucketId(
                BinaryRow.of(RowType.of(Field.of("p:", type)), List.of(Values.vector(type, Rows.row(value))), 0), 3);
    }
}
