package io.tarn.bench.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.bench.data.Shape;
import io.tarn.bench.data.Size;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.util.CollectionUtil;
import org.apache.flink.util.ExceptionUtils;

/**
 * One connector's process. It answers each line of SQL with the milliseconds from planning to the end of its job, and its
 * rows. {@link #STREAM} in front makes it a streaming job with a checkpoint each second.
 */
final class SqlRunner {
    static final String STREAM = "STREAM ";

    /** With a shape's name and a size, makes its rows the view {@code source}. */
    static final String OFFER = "OFFER ";

    /** With a table's name, answers with its {@link RowSums}. */
    static final String SUM = "SUM ";

    private SqlRunner() {}

    private record Session(StreamExecutionEnvironment jobs, StreamTableEnvironment tables) {}

    /** The arguments are the warehouse and the number of rows of {@code lineitem}, which may be 0. */
    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        System.setOut(System.err);
        int rows = Integer.parseInt(arguments[1]);
        if (rows > 0) {
            InputRows.generate(rows);
        }
        // Settles the input in the old generation, which the first jobs would otherwise pay for.
        System.gc();
        try (MiniCluster cluster = SharedCluster.start()) {
            Session batch = session(RuntimeExecutionMode.BATCH, arguments[0], rows);
            Session stream = session(RuntimeExecutionMode.STREAMING, arguments[0], rows);
            BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                answers.println(
                        line.startsWith(STREAM) ? run(stream, line.substring(STREAM.length())) : run(batch, line));
                answers.flush();
            }
        } catch (Exception e) {
            System.err.println(ExceptionUtils.stringifyException(e));
        }
        // Flink leaves threads behind.
        System.exit(0);
    }

    private static Session session(RuntimeExecutionMode mode, String warehouse, int rows) {
        int parallelism = Runtime.getRuntime().availableProcessors();
        Configuration settings = Configuration.fromMap(Map.of(
                        "execution.target",
                        SharedCluster.NAME,
                        "parallelism.default",
                        Integer.toString(parallelism),
                        "restart-strategy.type",
                        "none"))
                .set(ExecutionOptions.RUNTIME_MODE, mode);
        if (mode == RuntimeExecutionMode.STREAMING) {
            settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofSeconds(1));
        }
        StreamExecutionEnvironment jobs = new StreamExecutionEnvironment(settings);
        StreamTableEnvironment tables = StreamTableEnvironment.create(
                jobs,
                EnvironmentSettings.newInstance().withConfiguration(settings).build());
        tables.executeSql("CREATE CATALOG lake WITH ('type' = 'paimon', 'warehouse' = '" + warehouse + "')");
        tables.useCatalog("lake");
        tables.executeSql(
                "CREATE TEMPORARY TABLE nowhere (" + InputRows.COLUMNS + ") WITH ('connector' = 'blackhole')");
        for (InputRows.Order order : InputRows.Order.values()) {
            tables.createTemporaryView(
                    order.name().toLowerCase(Locale.ROOT),
                    jobs.fromSequence(0, Math.max(0, rows / parallelism * (long) parallelism - 1))
                            .setParallelism(parallelism)
                            .map(new InputRows(order, parallelism), InternalTypeInfo.of(InputRows.type()))
                            .setParallelism(parallelism));
        }
        return new Session(jobs, tables);
    }

    private static String run(Session session, String line) throws Exception {
        String[] words = line.split(" ", -1);
        if (line.startsWith(OFFER)) {
            session.tables.dropTemporaryView("source");
            session.tables.createTemporaryView(
                    "source", ShapeRows.offer(session.jobs, Shape.named(words[1]), Size.valueOf(words[2])));
            System.gc();
            return "0 ";
        }
        if (line.startsWith(SUM)) {
            long start = System.nanoTime();
            long sum = RowSums.of(session.tables, words[1]);
            return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " " + sum;
        }
        return runSql(session.tables, line);
    }

    private static String runSql(TableEnvironment session, String statement)
            throws InterruptedException, ExecutionException {
        // Otherwise Paimon's procedures return as soon as their job is submitted.
        session.getConfig().set("table.dml-sync", Boolean.toString(statement.startsWith("CALL")));
        long start = System.nanoTime();
        TableResult result = session.executeSql(statement);
        if (result.getJobClient().isPresent()) {
            result.getJobClient().get().getJobExecutionResult().get();
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        return millis + " " + (statement.startsWith("SELECT") ? CollectionUtil.iteratorToList(result.collect()) : "");
    }
}
