package io.tarn.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.operation.History;
import io.tarn.operation.Status;
import io.tarn.operation.Upkeep;
import io.tarn.schema.TableName;
import io.tarn.server.maintenance.MaintenanceSettings;
import io.tarn.storage.LocalStorage;
import io.tarn.table.Table;
import io.tarn.testing.ChildJvm;
import io.tarn.testing.Database;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.Postgres;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.server.TestServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writers that never compact commit through one server, while a second is killed in the middle of its maintenance.
 * {@code ./scripts/soak maintenance} runs it at length, in the directory {@code -Dtarn.soak}, and then times scans there.
 */
final class MaintenanceSoakTest {
    private static final String SOAK = "tarn.soak";
    private static final boolean IS_LONG = System.getProperty(SOAK) != null;
    private static final int TABLES = IS_LONG ? 20 : 5;
    private static final int PHASES = IS_LONG ? 10 : 1;
    private static final int COMMITS_IN_A_PHASE = IS_LONG ? 1000 : 40;
    private static final int WRITERS = 4;

    private static final Duration INTERVAL = Duration.ofSeconds(2);

    /** So that each table gets about five commits between two rounds. */
    private static final Duration BETWEEN_COMMITS = Duration.ofMillis(20);

    /** By phase, the call of storage and the kind of file at which the second server dies. */
    private static final Map<Integer, String> KILLS = IS_LONG
            ? Map.of(2, "write data-", 3, "createExclusively snapshot-", 4, "delete data-")
            : Map.of(0, "write data-");

    private static final String FROZEN = "frozen";
    private static final List<String> BUSY_TAGS = List.of("busy1", "busy2", "busy3");
    private static final int WARM_UP_SCANS = 20;
    private static final int TIMED_SCANS = 31;

    @TempDir
    Path scratch;

    private record Use(long files, long bytes) {}

    /** A server that freezes in its maintenance, and ends with its parent. */
    public static void main(String[] arguments) throws IOException {
        ObservedStorage storage = new ObservedStorage();
        storage.listen((operation, location, moment) -> {
            if ((operation + " " + location.name()).startsWith(arguments[4])) {
                System.out.println(FROZEN);
                new CompletableFuture<>().join();
            }
        });
        TestServer.start(
                settings(
                        Path.of(arguments[0]),
                        "victim",
                        new Database(arguments[1], arguments[2], arguments[3]),
                        Duration.ofMillis(200)),
                options -> storage);
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }

    private static ServerSettings settings(Path directory, String name, Database database, Duration interval) {
        ServerSettings usual =
                TestServer.settings(directory.resolve(name), database, TestServer.localCatalog(directory));
        return TestServer.with(usual, usual.listener(), new MaintenanceSettings(interval, 1, 128 << 20, 4L << 30));
    }

    @Test
    void tablesStayInShape() throws Exception {
        Path directory = IS_LONG ? Path.of(System.getProperty(SOAK)) : scratch;
        Database database = Postgres.newDatabase();
        try (TestServer server = TestServer.start(
                        settings(directory, "survivor", database, IS_LONG ? INTERVAL : Duration.ZERO));
                Catalog catalog = Tarn.catalog(server.clientOptions())) {
            List<SoakedTable> tables = IntStream.range(0, TABLES)
                    .mapToObj(number ->
                            new SoakedTable(catalog, number, !IS_LONG ? 100 : number < 5 ? 1_000_000 : 100_000))
                    .toList();
            AtomicInteger commits = new AtomicInteger();
            List<Use> uses = new ArrayList<>();
            for (int phase = 0; phase < PHASES; phase++) {
                AtomicBoolean awaitsKill = new AtomicBoolean(KILLS.containsKey(phase));
                CompletableFuture<Void> writers = write(tables, commits, awaitsKill);
                if (awaitsKill.get()) {
                    try (ChildJvm victim = new ChildJvm(
                            MaintenanceSoakTest.class,
                            Map.of(),
                            directory,
                            database.url(),
                            database.user(),
                            database.password(),
                            KILLS.get(phase))) {
                        victim.readUntil(FROZEN);
                        victim.kill();
                    } finally {
                        awaitsKill.set(false);
                    }
                }
                writers.join();
                Use busy = use(directory);
                if (IS_LONG) {
                    finishRound(server);
                }
                uses.add(use(directory));
                System.out.printf(
                        "%,6d commits: %,6d files and %,4d MB on disk, and after a round %,6d and %,4d%s%n",
                        commits.get(),
                        busy.files(),
                        busy.bytes() >> 20,
                        uses.get(phase).files(),
                        uses.get(phase).bytes() >> 20,
                        KILLS.containsKey(phase) ? "; a server was killed at " + KILLS.get(phase) + "*" : "");
            }
            if (IS_LONG) {
                assertLevel(uses);
                tagForScans(server, tables, commits);
            }
            // Past the dead server's lease, and then past the age of its orphans.
            for (Duration time : List.of(Duration.ofMinutes(5), Duration.ofDays(4))) {
                server.advanceClock(time);
                server.server().maintain();
            }
            for (SoakedTable soaked : tables) {
                soaked.assertSound();
                assertThat(Status.of(soaked.table()).advice()).isEmpty();
                assertThat(Upkeep.of(soaked.table()).dryRun().removeOrphanFiles(Instant.now(), Upkeep.Writers.STOPPED))
                        .isEmpty();
            }
            assertThat(server.admin().get("/metrics").text()).doesNotContain("outcome=\"failed\"");
        }
    }

    /** Any failed write fails the result. */
    private static CompletableFuture<Void> write(
            List<SoakedTable> tables, AtomicInteger commits, AtomicBoolean goesOn) {
        AtomicInteger turns = new AtomicInteger();
        long startNanos = System.nanoTime();
        Runnable writer = () -> {
            for (int turn = turns.getAndIncrement();
                    turn < COMMITS_IN_A_PHASE || goesOn.get();
                    turn = turns.getAndIncrement()) {
                LockSupport.parkNanos(startNanos + BETWEEN_COMMITS.toNanos() * turn - System.nanoTime());
                tables.get(turn % tables.size()).commit();
                commits.incrementAndGet();
            }
        };
        return CompletableFuture.allOf(Stream.generate(
                        () -> CompletableFuture.runAsync(writer, task -> new Thread(task).start()))
                .limit(WRITERS)
                .toArray(CompletableFuture<?>[]::new));
    }

    /** What lies on disk in the middle of a round depends on the machine's load; what a round leaves does not. */
    private static void finishRound(TestServer server) throws InterruptedException {
        server.server().maintain();
        // A table rests between two visits.
        Thread.sleep(INTERVAL.dividedBy(2).toMillis());
        server.server().maintain();
    }

    private static Use use(Path directory) {
        long[] sums = new long[2];
        new LocalStorage().forEachFile(TestServer.localCatalog(directory).warehouse(), file -> {
            sums[0]++;
            sums[1] += file.sizeBytes();
        });
        return new Use(sums[0], sums[1]);
    }

    /** The end is like the start, though it comes after five times the commits. */
    private static void assertLevel(List<Use> uses) {
        for (Use late : uses.subList(PHASES - 2, PHASES)) {
            assertThat(late.files())
                    .isLessThan(Math.max(uses.get(0).files(), uses.get(1).files()) * 3 / 2);
            assertThat(late.bytes())
                    .isLessThan(Math.max(uses.get(0).bytes(), uses.get(1).bytes()) * 3 / 2);
        }
    }

    /** Tags keep files, so they come in a phase of their own, at times that fall in different parts of a round. */
    private static void tagForScans(TestServer server, List<SoakedTable> tables, AtomicInteger commits)
            throws InterruptedException {
        AtomicBoolean goesOn = new AtomicBoolean(true);
        CompletableFuture<Void> writers = write(tables, commits, goesOn);
        for (String tag : BUSY_TAGS) {
            Thread.sleep(INTERVAL.multipliedBy(7).dividedBy(3).toMillis());
            tables.forEach(soaked -> History.of(soaked.table()).createTag(tag));
        }
        goesOn.set(false);
        writers.join();
        // A minute is the default interval. The first round may only wait for visits that began earlier.
        for (int round = 0; round < 2; round++) {
            server.advanceClock(Duration.ofSeconds(30));
            server.server().maintain();
        }
        tables.forEach(soaked -> History.of(soaked.table()).createTag("maintained"));
    }

    /** Compares each table as maintenance left it, and as it was under load, with its fully compacted self. */
    @Test
    @EnabledIfSystemProperty(named = SOAK, matches = ".+")
    void scansStayFast() {
        Catalog catalog = TableFixtures.catalog(Path.of(System.getProperty(SOAK), "files/warehouse"));
        List<String> names = catalog.listTables(TableName.DEFAULT_DATABASE);
        assertThat(names).hasSize(TABLES);
        List<String> tags = Stream.concat(Stream.of("compacted", "maintained"), BUSY_TAGS.stream())
                .toList();
        for (String name : names) {
            Table table = catalog.table(name);
            table.planCompaction().run();
            Upkeep.of(table).compactManifests();
            History.of(table).createTag(tags.get(0));
        }
        Map<String, double[]> medians = medianMillis(catalog, names, tags);
        medians.forEach((name, millis) -> System.out.printf(
                "%-14s compacted %5.1f ms, a minute after the last commit %.2fx, while commits arrive %.2fx %.2fx %.2fx%n",
                name.split("-", 2)[0],
                millis[0],
                millis[1] / millis[0],
                millis[2] / millis[0],
                millis[3] / millis[0],
                millis[4] / millis[0]));
        assertThat(medians)
                .allSatisfy(
                        (name, millis) -> assertThat(Arrays.stream(millis).max().orElseThrow() / millis[0])
                                .as(name)
                                .isLessThanOrEqualTo(1.5));
    }

    /** For each table, by tag. The tags take turns to go first, since that scan finds the processor's caches cold. */
    private static Map<String, double[]> medianMillis(Catalog catalog, List<String> names, List<String> tags) {
        double[][][] millis = new double[names.size()][tags.size()][WARM_UP_SCANS + TIMED_SCANS];
        for (int round = 0; round < WARM_UP_SCANS + TIMED_SCANS; round++) {
            for (int table = 0; table < names.size(); table++) {
                for (int turn = 0; turn < tags.size(); turn++) {
                    int tag = (round + turn) % tags.size();
                    millis[table][tag][round] = scanMillis(catalog.table(names.get(table)), tags.get(tag));
                }
            }
        }
        Map<String, double[]> medians = new TreeMap<>();
        for (int table = 0; table < names.size(); table++) {
            medians.put(
                    names.get(table),
                    Arrays.stream(millis[table])
                            .mapToDouble(all -> Arrays.stream(all)
                                    .skip(WARM_UP_SCANS)
                                    .sorted()
                                    .toArray()[TIMED_SCANS / 2])
                            .toArray());
        }
        return medians;
    }

    private static double scanMillis(Table table, String tag) {
        long startNanos = System.nanoTime();
        long rows = 0;
        try (BatchReader reader = table.newScan().atTag(tag).read()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.rowCount();
            }
        }
        assertThat(rows).isPositive();
        return (double) (System.nanoTime() - startNanos) / 1e6;
    }
}
