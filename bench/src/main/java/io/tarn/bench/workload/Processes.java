package io.tarn.bench.workload;

import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Dataset;
import io.tarn.bench.engine.Commands;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Threads;
import io.tarn.bench.measure.Sample;
import io.tarn.bench.paimon.PaimonParquet;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whole cold processes, from and to Parquet. */
final class Processes {
    private static final Recipe LOADED = new Recipe(
            (bench, engine, warehouse) -> {}, bench -> loading(bench, allRowsFile(bench)), Recipe.afterUpserts(0));
    private static final Recipe UPSERTED =
            new Recipe(Recipe.copyOfTable(LOADED), bench -> loading(bench, upsertFile(bench)), Recipe.afterUpserts(1));
    private static final Recipe COMPACTED = new Recipe(
            Recipe.copyOfTable(Tables.FIVE_RUNS),
            bench -> engine -> step(commands(bench, engine)::compact),
            Tables.FIVE_RUNS.expected());

    static final List<Workload> COMMANDS = List.of(
            new Workload("cli-load", "Whole process: load", 2, LOADED::timed),
            new Workload("cli-upsert", "Whole process: upsert of 10%", 2, UPSERTED::timed),
            new Workload("cli-export", "Whole process: export of 5 runs", 2, Processes::export),
            new Workload("cli-compact", "Whole process: compaction of 5 runs", 2, COMPACTED::timed));

    static final List<Workload> ALL = Stream.concat(
                    COMMANDS.stream(),
                    Stream.of(new Workload("first-row", "Whole process: first row", 2, Processes::firstRow)))
            .toList();

    private Processes() {}

    private static Function<Engine, Recipe.Step> loading(Workbench bench, Path file) {
        return engine -> {
            Commands commands = commands(bench, engine);
            return step(warehouse -> commands.load(warehouse, file, bench.shape()));
        };
    }

    private static Recipe.Step step(Function<Path, List<String>> command) {
        return (warehouse, meter) -> meter.timeProcess(command.apply(warehouse), output -> {});
    }

    private static Workload.Trial export(Workbench bench) {
        Checksum expected = Tables.FIVE_RUNS.expected().apply(bench);
        return engine -> {
            Commands commands = commands(bench, engine);
            Path warehouse = bench.table(engine, Tables.FIVE_RUNS);
            return meter -> {
                Path directory = bench.newDirectory();
                Sample sample = meter.timeProcess(commands.export(warehouse, directory), output -> {});
                List<Path> files = Directories.parquetFiles(directory);
                List<Checksum> sums = files.stream()
                        .map(file -> PaimonParquet.sum(file, bench.shape()))
                        .toList();
                WrongResult.check(
                        engine.name() + "'s export",
                        expected,
                        Checksum.total(bench.allColumns().size(), sums));
                long written = Directories.sizeBytes(directory);
                Directories.delete(directory);
                return sample.withOutput(written, files.size());
            };
        };
    }

    /** Either system may begin with any writer's file, so any of their first rows is right. */
    private static Workload.Trial firstRow(Workbench bench) {
        List<String> firstValues = bench.data().inOrder(Threads.CORES).lanes().stream()
                .map(lane -> String.valueOf(lane.get(0).row(0).get(0)))
                .toList();
        return engine -> {
            List<String> command = commands(bench, engine).firstRow(bench.table(engine, Tables.APPENDED));
            return meter -> meter.timeProcess(command, output -> {
                String value = output.strip();
                WrongResult.check(
                        engine.name() + "'s first row", firstValues.contains(value) ? value : firstValues, value);
            });
        };
    }

    private static Commands commands(Workbench bench, Engine engine) {
        engine.commands().prepare(Directories.createIn(bench.rig().disk()), upsertFile(bench), bench.shape());
        return engine.commands();
    }

    private static Path allRowsFile(Workbench bench) {
        return inputFile(bench, "all.parquet", data -> List.of(data.shuffled(1)));
    }

    private static Path upsertFile(Workbench bench) {
        return inputFile(bench, "upsert.parquet", data -> data.upserts(1, 1));
    }

    /** The rows in a file written by DuckDB, so that neither system meets its own encodings. */
    private static Path inputFile(Workbench bench, String name, Function<Dataset, List<Change>> rows) {
        Engine engine = bench.rig().timed().get(bench.rig().timed().size() - 1);
        return bench.fixture(List.of(name), directory -> {
                    Path warehouse = bench.newDirectory();
                    engine.create(warehouse, Tables.append(bench.shape()));
                    engine.writer(rows.apply(bench.data()), Tables.NO_COMPACTION)
                            .accept(warehouse);
                    bench.rig().duckDb().copy(Directories.parquetFiles(warehouse), directory.resolve(name));
                    Directories.delete(warehouse);
                })
                .resolve(name);
    }
}
