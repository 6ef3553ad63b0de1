package io.tarn.bench.tarn;

import io.tarn.bench.data.Shape;
import io.tarn.bench.engine.Commands;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Launcher;
import io.tarn.bench.engine.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The {@code tarn} command, as a user runs it. */
final class TarnCommands implements Commands {
    private static final Pattern JARS = Pattern.compile("^(?!paimon|hadoop|duckdb|tpch|guava|picocli)");

    private final Launcher launcher;
    private List<String> firstRow = List.of();

    TarnCommands(Launcher launcher) {
        this.launcher = launcher;
    }

    @Override
    public void prepare(Path scratch, Path file, Shape shape) {
        if (firstRow.isEmpty()) {
            Launcher.run(load(scratch, file, shape));
            firstRow = launcher.train(TarnFirstRow.class, JARS, scratch, scratch.toString());
        }
    }

    @Override
    public List<String> load(Path warehouse, Path file, Shape shape) {
        return Launcher.with(
                launcher.tarn("-w", warehouse.toString(), "load", file.toString(), Engine.TABLE),
                "--primary-key=" + String.join(",", shape.key()),
                "--option=bucket=" + Threads.CORES,
                "--option=write-buffer-size=" + Engine.writeBufferSize(1));
    }

    @Override
    public List<String> export(Path warehouse, Path directory) {
        return launcher.tarn(
                "-w",
                warehouse.toString(),
                "export",
                Engine.TABLE,
                directory.resolve("all.parquet").toString());
    }

    @Override
    public List<String> compact(Path warehouse) {
        return launcher.tarn("-w", warehouse.toString(), "compact", Engine.TABLE);
    }

    @Override
    public List<String> firstRow(Path warehouse) {
        return Launcher.with(firstRow, warehouse.toString());
    }
}
