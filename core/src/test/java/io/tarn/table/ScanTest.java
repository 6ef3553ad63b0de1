package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.liveFiles;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.internal.store.MemoryBudget;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ScanTest {
    @TempDir
    Path warehouse;

    private final ObservedStorage storage = new ObservedStorage();

    private Table create(TableDefinition definition) {
        return catalog(warehouse, storage, new MemoryBudget(1 << 30, 2))
                .createTable(NAME, definition.withOption("write-only", "true"));
    }

    private static int plannedFiles(Table table, Predicate filter) {
        return table.newScan().filter(filter).plan().stream()
                .mapToInt(Split::fileCount)
                .sum();
    }

    @Test
    void filtersApplyAfterTheMerge() {
        Table table = create(keyValue());
        insert(table, row(1, "old"), row(2, "kept"));
        insert(table, row(1, "new"));

        assertThat(read(table, Predicate.equal("v", "old"))).isEmpty();
        assertThat(read(table, Predicate.equal("v", "new"))).containsExactly(row(1, "new"));
        assertThat(Rows.readAll(table.newScan().select().read())).hasSize(2);
        assertThat(plannedFiles(table, Predicate.equal("v", "zzz"))).isZero();
        assertThat(plannedFiles(table, Predicate.equal("k", 2))).isEqualTo(1);
    }

    @Test
    void skipsFilesByTheirStatistics() {
        Table table = create(TableDefinition.of(keyValue().columns()));
        insert(table, row(1, "a very long value that is cut short"), row(5, "a very long value that goes further"));
        insert(table, row(6, null), row(9, null));

        assertThat(plannedFiles(table, Predicate.between("k", 5.5, 20))).isEqualTo(1);
        assertThat(plannedFiles(table, Predicate.isNull("v"))).isEqualTo(1);
        assertThat(plannedFiles(table, Predicate.startsWith("v", "b"))).isZero();
        assertThat(read(table, Predicate.greater("v", "a very long value that h")))
                .hasSize(1);
    }

    @Test
    void skipsBucketsByListedKeys() {
        Table table = create(keyValue("bucket", "8"));
        insert(table, IntStream.range(0, 1000).mapToObj(k -> row(k, "v")).toArray(List<?>[]::new));

        assertThat(plannedFiles(table, Predicate.equal("k", 500L))).isEqualTo(1);
        assertThat(plannedFiles(table, Predicate.or(Predicate.equal("k", 400), Predicate.in("k", List.of(500)))))
                .isBetween(1, 2);
        assertThat(plannedFiles(table, Predicate.notEqual("k", 500))).isEqualTo(8);
    }

    @Test
    void readsOnlyTheManifestsThatCanHoldAPartition() {
        Table table = create(TableDefinition.of(keyValue().columns()).partitionedBy("k"));
        IntStream.range(0, 10).forEach(k -> insert(table, row(k, "v")));
        List<String> manifests = new ArrayList<>();
        storage.listen((operation, location, moment) -> {
            if (moment == ObservedStorage.Moment.BEFORE && location.name().matches("manifest-(?!list).*")) {
                manifests.add(location.name());
            }
        });
        Table cold = catalog(warehouse, storage, new MemoryBudget(1 << 30, 2)).table(NAME);

        assertThat(read(cold, Predicate.equal("k", 4))).containsExactly(row(4, "v"));
        assertThat(manifests).hasSize(1);
    }

    @Test
    void everyPartitionValueComesBackUnchanged() {
        Table table = create(TableDefinition.of(keyValue().columns()).partitionedBy("v"));
        List<List<Object>> rows = Stream.of(
                        "a/b", "a%2Fb", "x=1", "1:2", "a+b", "a b", "..", "", " ", null, "Österreich")
                .map(value -> row(1, value))
                .toList();
        table.write(Rows.batch(table.schema().columns(), rows));

        assertThat(read(table)).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(read(table, Predicate.equal("v", ""))).containsExactly(row(1, ""));
    }

    @Test
    void mergesMoreRunsThanMayBeOpenAtOnce() {
        Table table = create(keyValue("bucket", "1"));
        IntStream.range(0, 130).forEach(i -> insert(table, row(0, "v" + i), row(i + 1, "own")));
        AtomicInteger mostOpen = new AtomicInteger();
        storage.listen((operation, location, moment) -> mostOpen.accumulateAndGet(storage.openFiles(), Math::max));

        assertThat(read(table)).hasSize(131).startsWith(row(0, "v129"));
        assertThat(mostOpen).hasValueBetween(2, 100);
        assertThat(storage.openFiles()).isZero();
    }

    @Test
    void aTruncatedDataFileIsAnErrorThatNamesIt() throws IOException {
        Table table = create(keyValue());
        insert(table, row(1, "a"));
        String name = liveFiles(table).get(0).file().name();
        Files.write(warehouse.resolve("default.db/t/bucket-0").resolve(name), new byte[10]);

        assertThatThrownBy(() -> read(table)).hasMessageContaining(name).hasMessageContaining("10 bytes");
        assertThat(storage.openFiles()).isZero();
    }

    @Test
    void namesAWrongColumnLiteralOrSnapshot() {
        Table table = create(TableDefinition.of(Field.of("amount", DataTypes.INT)));
        insert(table, row(1));
        assertThatThrownBy(() -> table.newScan().select("amont")).hasMessageContaining("Did you mean 'amount'?");
        assertThatThrownBy(() -> table.newScan().filter(Predicate.equal("amount", "1")))
                .hasMessageContaining("column amount");
        assertThatThrownBy(() -> table.newScan().atSnapshot(7).plan()).hasMessageContaining("from 1 to 1");
    }
}
