package io.tarn.table;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.read;
import static io.tarn.testing.TableFixtures.shipped;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.BatchReader;
import io.tarn.error.ErrorCode;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.storage.Location;
import io.tarn.storage.Storages;
import io.tarn.testing.MemoryObjects;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.Rows;
import io.tarn.testing.Warehouses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ObjectTableTest {
    @TempDir
    Path directory;

    private final ObservedStorage storage = new ObservedStorage(Storages.open(Map.of()));

    private Table create(Location warehouse, List<String> paths) {
        Table table = Warehouses.open(Warehouses.files(warehouse), storage)
                .createTable(NAME, TableDefinition.of().withOption("type", "object-table"));
        paths.forEach(path -> storage.replace(table.location().child(path), new byte[path.length()]));
        return table;
    }

    private static List<Object> paths(Table table, Predicate filter) {
        Scan scan = table.newScan().select("path").filter(filter);
        return Rows.readAll(BatchReader.concat(scan.plan(), split -> scan.read(shipped(split, Split.class)))).stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Test
    void hasARowForEachFileButTarnsOwn() throws IOException {
        Table table = create(Location.of(directory), List.of("a/b.png", ".hidden", "schema/notes"));
        long modified = Files.getLastModifiedTime(Path.of(table.location().path(), "a/b.png"))
                .toMillis();
        assertThat(read(table)).hasSize(3).contains(row("a/b.png", "b.png", 7L, modified, 0L, null));
        assertFails(ErrorCode.UNSUPPORTED, table::newWriter, "object table");
    }

    @Test
    void filtersAgreeWithAPlainList() {
        List<String> parts = List.of("a", "ab", "é", "ê", "a.b");
        Random random = new Random(1);
        List<String> all = Stream.generate(() -> random.ints(random.nextInt(7), 0, parts.size())
                                .mapToObj(i -> parts.get(i) + "/")
                                .collect(Collectors.joining())
                        + parts.get(random.nextInt(parts.size())) + "!")
                .limit(200)
                .distinct()
                .toList();
        Table table = create(MemoryObjects.newBucket(), all);
        assertThat(table.newScan().plan()).hasSizeGreaterThan(8);
        for (String path : all.subList(0, 60)) {
            String start = path.substring(0, random.nextInt(path.length() + 1));
            assertThat(paths(table, Predicate.startsWith("path", start)))
                    .containsExactlyInAnyOrderElementsOf(
                            all.stream().filter(each -> each.startsWith(start)).toList());
            assertThat(paths(table, Predicate.between("path", start, path)))
                    .containsExactlyInAnyOrderElementsOf(all.stream()
                            .filter(each -> each.compareTo(start) >= 0 && each.compareTo(path) <= 0)
                            .toList());
            assertThat(paths(table, Predicate.in("path", List.of(path, all.get(99)))))
                    .containsExactlyInAnyOrder(path, all.get(99));
        }
    }

    @Test
    void listsOnlyBelowAPrefix() {
        Table table = create(Location.of(directory), List.of("2025/01/a", "2026/01/b", "2026/02/c", "2026/10/d"));
        List<String> listed = new CopyOnWriteArrayList<>();
        storage.listen((operation, location, moment) -> listed.add(location.name()));
        assertThat(paths(table, Predicate.startsWith("path", "2026/0")))
                .containsExactlyInAnyOrder("2026/01/b", "2026/02/c");
        assertThat(listed).containsOnly("2026", "01", "02");

        listed.clear();
        for (String outside : List.of("../", "2026/../../", "/", "2026//", "\0")) {
            assertThat(paths(table, Predicate.startsWith("path", outside))).isEmpty();
        }
        assertThat(listed).isSubsetOf("t", "2026");
    }

    @Test
    void aLargeDirectoryIsListedWhileItIsRead() {
        Table table = create(
                MemoryObjects.newBucket(),
                IntStream.range(0, 12_000).mapToObj(i -> "flat/" + i).toList());
        assertThat(Split.totalRows(table.newScan().plan())).isEqualTo(Split.UNKNOWN_ROWS);
        assertThat(Set.copyOf(paths(table, Predicate.and()))).hasSize(12_000);
    }
}
