package io.tarn.flink;

import static io.tarn.testing.Rows.row;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.storage.Location;
import io.tarn.testing.ObservedStorage.Moment;
import io.tarn.testing.flink.LocalCluster;
import io.tarn.testing.flink.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.highavailability.nonha.embedded.HaLeadershipControl;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams under failures. {@code -Dtarn.kills=200} injects more of them. */
final class RecoveryTest extends OnCluster {
    private static final int ROUNDS = Math.max(1, Integer.getInteger("tarn.kills", 0) / Fault.ALL.size());

    private final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    private volatile JobID victim;

    /** A failure at a storage call of the task with this name. */
    private record Fault(String task, String operation, String file, Moment moment, boolean ofJobManager) {
        static final List<Fault> ALL = Stream.of(false, true)
                .flatMap(ofJobManager -> Stream.of(
                        new Fault("Write", "create", "/data-", Moment.BEFORE, ofJobManager),
                        new Fault("Commit", "create", "/manifest-", Moment.BEFORE, ofJobManager),
                        new Fault("Commit", "createExclusively", "/snapshot-", Moment.BEFORE, ofJobManager),
                        new Fault("Commit", "createExclusively", "/snapshot-", Moment.AFTER, ofJobManager),
                        new Fault("Commit", "replace", "/stream-", Moment.AFTER, ofJobManager)))
                .toList();
    }

    @Override
    String warehouse() {
        return "faulty://" + directory.getFileName();
    }

    @AfterEach
    void stopInterfering() {
        FaultyStorage.STORAGE.listen((operation, location, moment) -> {});
    }

    private void interfere(String operation, Location location, Moment moment) {
        Fault fault = faults.peek();
        if (fault != null
                && victim != null
                && Thread.currentThread().getName().startsWith(fault.task + " default.t")
                && operation.equals(fault.operation)
                && moment == fault.moment
                && location.path().contains(fault.file)
                && faults.remove(fault)) {
            if (!fault.ofJobManager) {
                throw new AssertionError("An injected failure");
            }
            // The task goes on beside its successor, as on a machine that was cut off.
            HaLeadershipControl leadership =
                    LocalCluster.get().getHaLeadershipControl().orElseThrow();
            leadership
                    .revokeJobMasterLeadership(victim)
                    .thenCompose(revoked -> leadership.grantJobMasterLeadership(victim))
                    .join();
        }
    }

    private Configuration restarting(String savepoint) {
        Configuration settings = LocalCluster.checkpointed();
        settings.addAll(Configuration.fromMap(Map.of(
                "restart-strategy.type",
                "fixed-delay",
                "restart-strategy.fixed-delay.attempts",
                "9999",
                "restart-strategy.fixed-delay.delay",
                "10 ms",
                "execution.checkpointing.dir",
                directory.toUri().toString())));
        return savepoint == null ? settings : settings.set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint);
    }

    private void awaitCommits(String table, int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            long before = latestId(table);
            until(() -> latestId(table) > before);
        }
    }

    /** A job that is just restarting cannot stop, so this asks until it does. */
    private String stop(JobID job) throws InterruptedException {
        AtomicReference<String> path = new AtomicReference<>();
        until(() -> LocalCluster.get()
                .stopWithSavepoint(job, directory.toUri().toString(), false, SavepointFormatType.CANONICAL)
                .thenAccept(path::set)
                .handle((done, failure) -> failure == null
                        || LocalCluster.get().getJobStatus(job).join().isGloballyTerminalState())
                .join());
        LocalCluster.await(job);
        return path.get();
    }

    private JobID startCopy(String savepoint, int readers, String hint) {
        Session session = onWarehouse(new Session(restarting(savepoint)));
        session.run("SET 'parallelism.default' = '" + readers + "'");
        return session.tables()
                .executeSql("INSERT INTO seen SELECT n FROM t$audit_log /*+ OPTIONS('scan.snapshot-id' = '1'" + hint
                        + ") */")
                .getJobClient()
                .orElseThrow()
                .getJobID();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'bucket' = '4' | ,'scan.mode' = 'from-snapshot'",
                "'dynamic-bucket.target-row-num' = '10', 'deletion-vectors.enabled' = 'true' | ,'consumer-id' = 'copy'"
            })
    void failuresAndRescalingLoseAndRepeatNothing(String kind, String readHint) throws Exception {
        sql(
                "CREATE TABLE t (k INT, p INT, n BIGINT, PRIMARY KEY (k, p) NOT ENFORCED) PARTITIONED BY (p) WITH ('changelog-producer' = 'input', "
                        + kind + ")");
        sql("CREATE TABLE seen (n BIGINT)");
        Upserts events = new Upserts(0);
        FlinkTable table = FlinkTable.open(options, "t");
        Collections.nCopies(ROUNDS, Fault.ALL).forEach(faults::addAll);
        FaultyStorage.STORAGE.listen(this::interfere);
        JobID copy = startCopy(null, 2, readHint);

        victim = events.start(table, restarting(null), 2);
        until(() -> faults.size() <= Fault.ALL.size() / 2 && latestId("seen") > 0);
        HaLeadershipControl leadership =
                LocalCluster.get().getHaLeadershipControl().orElseThrow();
        leadership.revokeJobMasterLeadership(copy).join();
        leadership.grantJobMasterLeadership(copy).join();
        until(faults::isEmpty);
        awaitCommits("t", 2);
        copy = startCopy(stop(copy), 3, readHint);
        JobID rescaled = events.start(table, restarting(stop(victim)), 3);
        awaitCommits("t", 6);
        stop(rescaled);
        until(() -> read("seen").size() >= events.count());
        stop(copy);

        assertThat(read("t")).containsExactlyInAnyOrderElementsOf(events.model(true));
        assertThat(read("seen"))
                .containsExactlyInAnyOrderElementsOf(LongStream.range(0, events.count())
                        .mapToObj(number -> row(number))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPDATE t SET v = v + 1 WHERE v > 0", "DELETE FROM t WHERE v = 10"})
    void aStatementWhoseRowsChangeMeanwhileFailsWithoutRestartingAndLosesNoUpdate(String statement) {
        sql("CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED, v INT) WITH ('bucket' = '1')");
        write("t", row(1, 10), row(2, 10));
        sql("SET 'restart-strategy.type' = 'fixed-delay'");
        sql("SET 'restart-strategy.fixed-delay.attempts' = '9999'");
        AtomicBoolean isOvertaken = new AtomicBoolean();
        FaultyStorage.STORAGE.listen((operation, location, moment) -> {
            if (operation.equals("create") && location.path().contains("/data-") && !isOvertaken.getAndSet(true)) {
                write("t", row(1, 50));
            }
        });

        assertRefused(() -> sql(statement), "another commit has written some of the same keys");

        assertThat(read("t")).containsExactlyInAnyOrder(row(1, 50), row(2, 10));
    }

    @Test
    void aSavepointThatIsRestoredTwiceCommitsItsRowsOnceAndLaterOnesToo() throws Exception {
        sql("CREATE TABLE t (k INT, p INT, n BIGINT) WITH ('ignore-delete' = 'true')");
        FlinkTable table = FlinkTable.open(options, "t");
        Upserts events = new Upserts(0);
        JobID first = events.start(table, restarting(null), 2);
        awaitCommits("t", 2);
        String savepoint = stop(first);
        long saved = events.count();

        List<Long> ends = new ArrayList<>();
        for (int commits : List.of(5, 2)) {
            JobID job = events.start(table, restarting(savepoint), 1);
            awaitCommits("t", commits);
            stop(job);
            ends.add(events.count());
        }

        // Each restore makes the later events again, so both runs' must be there.
        assertThat(read("t"))
                .extracting(row -> (Long) row.get(2))
                .containsExactlyInAnyOrderElementsOf(Stream.of(
                                LongStream.range(0, saved),
                                LongStream.range(saved, ends.get(0)),
                                LongStream.range(saved, ends.get(1)))
                        .flatMap(LongStream::boxed)
                        .filter(number -> number % 7 != 0)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void abortedCheckpointsLoseAndRepeatNothing(boolean isUnaligned) throws Exception {
        sql(
                "CREATE TABLE t (k INT, p INT, n BIGINT) WITH ('bucket' = '4', 'bucket-key' = 'k', 'ignore-delete' = 'true')");
        Upserts events = new Upserts(0);
        Configuration settings = restarting(null)
                .set(CheckpointingOptions.ENABLE_UNALIGNED, isUnaligned)
                .set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, Duration.ofSeconds(1))
                .set(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, 9999);
        JobID job = events.start(FlinkTable.open(options, "t"), settings, 2);
        awaitCommits("t", 2);

        // Each task in turn holds a checkpoint up until it has expired.
        for (String task : List.of("Write", "Commit")) {
            AtomicBoolean isHeld = new AtomicBoolean();
            CompletableFuture<Void> expired = new CompletableFuture<>();
            FaultyStorage.STORAGE.listen((operation, location, moment) -> {
                if (Thread.currentThread().getName().startsWith(task + " default.t") && !isHeld.getAndSet(true)) {
                    expired.join();
                }
            });
            until(isHeld::get);
            long before = failedCheckpoints(job);
            until(() -> failedCheckpoints(job) > before);
            expired.complete(null);
            awaitCommits("t", 2);
        }
        victim = job;
        faults.add(new Fault("Commit", "createExclusively", "/snapshot-", Moment.BEFORE, false));
        FaultyStorage.STORAGE.listen(this::interfere);
        until(faults::isEmpty);
        awaitCommits("t", 2);
        stop(job);

        assertThat(read("t"))
                .extracting(row -> (Long) row.get(2))
                .containsExactlyInAnyOrderElementsOf(LongStream.range(0, events.count())
                        .filter(number -> number % 7 != 0)
                        .boxed()
                        .toList());
    }

    private static long failedCheckpoints(JobID job) {
        return LocalCluster.get()
                .getArchivedExecutionGraph(job)
                .join()
                .getCheckpointStatsSnapshot()
                .getCounts()
                .getNumberOfFailedCheckpoints();
    }

    @Test
    void aReaderThatIsRescaledTwiceInMidSnapshotKeepsEachKeysOrder() throws Exception {
        sql("CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED, n INT) WITH ('bucket' = '4', 'write-only' = 'true')");
        int keys = 20_000;
        List<Integer> versions = List.of(1, 2, 3);
        versions.forEach(n ->
                write("t", IntStream.range(0, keys).mapToObj(k -> row(k, n)).toArray(List[]::new)));
        FlinkTable table = FlinkTable.open(options, "t")
                .withOptions(Map.of(
                        "scan.snapshot-id", "1", "scan.mode", "from-snapshot", "source.operator-uid.suffix", "1"));

        // These two take no checkpoint but their savepoint, so the second never hands its lanes over.
        String savepoint = null;
        for (int readers : List.of(2, 3)) {
            int before = Arrivals.ROWS.size();
            Configuration settings = restarting(savepoint)
                    .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofHours(1))
                    .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, Duration.ofHours(1));
            JobID job = new Arrivals(true).start(table, settings, readers);
            until(() -> Arrivals.ROWS.size() > before);
            savepoint = stop(job);
        }
        JobID last = new Arrivals(false).start(table, restarting(savepoint), 2);
        until(() -> Arrivals.ROWS.size() >= keys * versions.size());
        stop(last);

        Map<Integer, List<Integer>> byKey =
                Arrivals.ROWS.stream().collect(groupingBy(row -> row.get(0), mapping(row -> row.get(1), toList())));
        assertThat(byKey).hasSize(keys);
        assertThat(Set.copyOf(byKey.values())).containsExactly(versions);
    }

    /** Notes the rows {@code (k INT, n INT)} of a stream in the order in which its readers give them. */
    private record Arrivals(boolean isSlow) implements FilterFunction<RowData> {
        static final Queue<List<Integer>> ROWS = new LinkedBlockingQueue<>();

        JobID start(FlinkTable table, Configuration settings, int readers) throws Exception {
            StreamExecutionEnvironment job = new StreamExecutionEnvironment(settings).setParallelism(readers);
            job.getConfig().disableClosureCleaner();
            table.readChanges(job).filter(this).sinkTo(new DiscardingSink<>());
            return job.executeAsync().getJobID();
        }

        @Override
        public boolean filter(RowData row) throws InterruptedException {
            ROWS.add(List.of(row.getInt(0), row.getInt(1)));
            if (isSlow) {
                Thread.sleep(1);
            }
            return false;
        }
    }

    /** The jobs may not restart, so no conflict of their commits or compactions may fail a task. */
    @ParameterizedTest
    @ValueSource(strings = {"WITH ('bucket' = '2', 'num-sorted-run.compaction-trigger' = '2')", "PARTITIONED BY (p)"})
    void twoJobsWriteOneTableWhileItIsCompacted(String kind) throws Exception {
        sql("CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED, p INT, n BIGINT) " + kind);
        FlinkTable table = FlinkTable.open(options, "t");
        List<Upserts> both = List.of(new Upserts(0), new Upserts(100));
        List<JobID> jobs = List.of(
                both.get(0).start(table, LocalCluster.checkpointed(), 2),
                both.get(1).start(table, LocalCluster.checkpointed(), 3));

        until(() ->
                read("t").stream().map(row -> (int) row.get(0) / 100).distinct().count() == 2);
        for (int i = 0; i < 4 * ROUNDS; i++) {
            awaitCommits("t", 3);
            try {
                catalog.table("t").planCompaction().run();
            } catch (TarnException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.COMMIT_CONFLICT);
            }
        }
        for (JobID job : jobs) {
            stop(job);
        }

        assertThat(read("t"))
                .containsExactlyInAnyOrderElementsOf(both.stream()
                        .flatMap(events -> events.model(false).stream())
                        .toList());
    }

    @Test
    void aBatchJobThatFailsAfterItsCommitAddsItsRowsOnce() {
        sql("CREATE TABLE t (n INT)");
        sql("SET 'restart-strategy.type' = 'fixed-delay'");
        sql("SET 'restart-strategy.fixed-delay.delay' = '10 ms'");
        victim = new JobID();
        faults.add(new Fault("Commit", "createExclusively", "/snapshot-", Moment.AFTER, false));
        FaultyStorage.STORAGE.listen(this::interfere);

        sql("INSERT INTO t VALUES (1), (2)");

        assertThat(faults).isEmpty();
        assertThat(texts("t")).containsExactly("[1]", "[2]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "k INT PRIMARY KEY NOT ENFORCED | UPDATE t SET n = n + 1 | [[1, 2], [2, 6]]",
                "k INT | DELETE FROM t WHERE n = 5 | [[1, 1]]"
            })
    void aChangeThatFailsAfterItsCommitSucceedsOnce(String key, String change, String expected) {
        sql("CREATE TABLE t (" + key + ", n INT)");
        write("t", row(1, 1), row(2, 5));
        sql("SET 'restart-strategy.type' = 'fixed-delay'");
        sql("SET 'restart-strategy.fixed-delay.delay' = '10 ms'");
        victim = new JobID();
        faults.add(new Fault("Commit", "createExclusively", "/snapshot-", Moment.AFTER, false));
        FaultyStorage.STORAGE.listen(this::interfere);

        sql(change);

        assertThat(faults).isEmpty();
        assertThat(texts("t")).hasToString(expected);
    }

    @Test
    void aJobWithoutCheckpointsCommitsWhenItStopsWithASavepoint() throws Exception {
        sql("CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED, p INT, n BIGINT)");
        Upserts events = new Upserts(200);
        JobID job = events.start(FlinkTable.open(options, "t"), LocalCluster.client(), 2);
        until(() -> events.count() > 1);

        stop(job);

        assertThat(read("t")).isNotEmpty().containsExactlyInAnyOrderElementsOf(events.model(false));
    }

    @Test
    void aCompactorOutlivesAnError() {
        sql("CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED) WITH ('deletion-vectors.enabled' = 'true')");
        AtomicBoolean hasFailed = new AtomicBoolean();
        FaultyStorage.STORAGE.listen((operation, location, moment) -> {
            if (Thread.currentThread().getName().equals("tarn-compactor") && !hasFailed.getAndSet(true)) {
                throw new NoClassDefFoundError("An injected failure");
            }
        });

        sql("INSERT INTO t VALUES (1)");

        assertThat(hasFailed).isTrue();
        assertThat(texts("t")).containsExactly("[1]");
    }
}
