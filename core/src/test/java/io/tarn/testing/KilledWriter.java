package io.tarn.testing;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.operation.Upkeep;
import io.tarn.schema.TableName;
import io.tarn.storage.Storage;
import io.tarn.storage.Storages;
import io.tarn.table.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Kills a process at random moments while it commits, compacts, expires, renames and drops. Each time, the catalog must
 * hold every acknowledged commit, at most one more, and no fault.
 */
public final class KilledWriter {
    private static final List<TableName> NAMES = List.of(TableName.parse("a"), TableName.parse("b"));
    private static final TableName SCRATCH = TableName.parse("scratch");
    private static final int KEYS = 10;
    private static final int COMMITS_PER_ROUND = 2;

    private KilledWriter() {}

    /** Kills so many processes, or as many as {@code -Dtarn.kills} says. */
    public static void run(Map<String, String> options, int usualKills) throws IOException, InterruptedException {
        Random random = new Random(1);
        Map<String, Integer> interrupted = new TreeMap<>();
        try (Storage plain = Storages.open(options)) {
            ObservedStorage storage = new ObservedStorage(plain);
            storage.age(Duration.ofMinutes(1));
            try (Catalog catalog = Warehouses.open(options, storage)) {
                catalog.createTable(NAMES.get(0), keyValue("bucket", "2"));
                int next = 0;
                for (int kill = 0; kill < Integer.getInteger("tarn.kills", usualKills); kill++) {
                    List<String> lines = runAndKill(options, next, random);
                    interrupted.merge(lines.get(lines.size() - 1), 1, Integer::sum);
                    next = verify(catalog, next + Collections.frequency(lines, "committed"));
                }
            }
        }
        System.out.println("Killed after: " + interrupted);
    }

    /** The first round loads the classes. The kill falls within the time that the second took. */
    private static List<String> runAndKill(Map<String, String> options, int next, Random random)
            throws IOException, InterruptedException {
        try (ChildJvm child = new ChildJvm(KilledWriter.class, options, next)) {
            List<String> lines = new ArrayList<>(child.readUntil("dropped"));
            long start = System.nanoTime();
            lines.addAll(child.readUntil("dropped"));
            lines.add("dropped");
            TimeUnit.NANOSECONDS.sleep((long) (random.nextDouble() * (System.nanoTime() - start)));
            lines.addAll(child.kill());
            return lines;
        }
    }

    /** Returns how many commits the table has. */
    private static int verify(Catalog catalog, int acknowledged) {
        List<TableName> names = NAMES.stream().filter(catalog::tableExists).toList();
        assertThat(names).hasSize(1);
        Table table = catalog.table(names.get(0));
        List<Object> rows = Rows.sorted(read(table));
        assertThat(rows).isIn(List.of(replay(acknowledged), replay(acknowledged + 1)));
        assertThat(Warehouses.faultsOf(table)).isEmpty();
        if (catalog.tableExists(SCRATCH)) {
            assertThat(read(catalog.table(SCRATCH))).containsExactly(row(1, "filled"));
            catalog.dropTable(SCRATCH);
        }
        // The names that are free can be used, and the next process need not wait for this one.
        for (TableName free : List.of(SCRATCH, other(table.name()))) {
            assertThat(read(catalog.createTable(free, keyValue()))).isEmpty();
            catalog.dropTable(free);
        }
        return rows.equals(replay(acknowledged)) ? acknowledged : acknowledged + 1;
    }

    private static List<Object> replay(int commits) {
        Map<Object, List<Object>> rows = new HashMap<>();
        IntStream.range(0, commits).forEach(commit -> rowsOf(commit).forEach(row -> rows.put(row.get(0), row)));
        return Rows.sorted(rows.values());
    }

    private static List<List<Object>> rowsOf(int commit) {
        return List.of(row(commit % KEYS, "of " + commit), row(KEYS + commit, "own"));
    }

    private static TableName other(TableName name) {
        return NAMES.get(1 - NAMES.indexOf(name));
    }

    /** The victim. Its argument is the number of its first commit. It ends by itself if its parent does. */
    public static void main(String[] arguments) {
        int next = Integer.parseInt(arguments[0]);
        try (Catalog catalog = Tarn.catalog(ChildJvm.optionsIn(arguments))) {
            for (TableName name = NAMES.stream()
                            .filter(catalog::tableExists)
                            .findFirst()
                            .orElseThrow();
                    !System.out.checkError();
                    name = other(name)) {
                Table table = catalog.table(name);
                for (int i = 0; i < COMMITS_PER_ROUND; i++) {
                    table.write(Rows.batch(table.schema().columns(), rowsOf(next++)));
                    System.out.println("committed");
                }
                table.planCompaction().run();
                System.out.println("compacted");
                Upkeep.of(table.withOptions(
                                TableFixtures.options("snapshot.num-retained.min=2 snapshot.num-retained.max=2")))
                        .expireSnapshots();
                System.out.println("expired");
                catalog.renameTable(name, other(name));
                System.out.println("renamed");
                catalog.createFilledTable(SCRATCH, keyValue(), scratch -> {
                    insert(scratch, row(1, "filled"));
                    return true;
                });
                System.out.println("created");
                catalog.dropTable(SCRATCH);
                System.out.println("dropped");
            }
        }
    }
}
