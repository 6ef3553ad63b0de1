package io.tarn.bench.workload;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Threads;
import io.tarn.bench.measure.Sample;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes and scans of the CSV and JSON files of format tables. CSV leaves out a shape's nested columns. */
final class TextFormats {
    static final List<Workload> ALL = List.of(
            new Workload("csv-write", "Write CSV", 3, bench -> write(bench, "csv")),
            new Workload("csv-scan", "Scan CSV, one thread", 7, bench -> scan(bench, "csv")),
            new Workload("json-write", "Write JSON", 3, bench -> write(bench, "json")),
            new Workload("json-scan", "Scan JSON, one thread", 10, bench -> scan(bench, "json")));

    private TextFormats() {}

    private static Workload.Trial write(Workbench bench, String format) {
        return engine -> {
            Consumer<Path> writer = writer(bench, engine, format);
            AtomicBoolean checked = new AtomicBoolean();
            return meter -> {
                Path directory = bench.newDirectory();
                Sample sample = meter.time(() -> writer.accept(directory));
                if (!checked.getAndSet(true)) {
                    scanner(bench, bench.rig().readerOf(engine), format, directory)
                            .run();
                }
                long written = Directories.sizeBytes(directory);
                Directories.delete(directory);
                return sample.withOutput(written, Threads.CORES);
            };
        };
    }

    private static Workload.Trial scan(Workbench bench, String format) {
        Path directory =
                bench.fixture(List.of(format), writer(bench, bench.rig().paimon(), format));
        return engine -> {
            Runnable scanner = scanner(bench, engine, format, directory);
            return meter -> meter.time(scanner);
        };
    }

    /** Writes a file on each core. */
    private static Consumer<Path> writer(Workbench bench, Engine engine, String format) {
        RowType type = columns(bench, format);
        int[] indexes = bench.shape().type().indexesOf(type.names());
        List<Consumer<Path>> lanes = bench.data().inOrder(Threads.CORES).lanes().stream()
                .map(lane -> engine.textFiles()
                        .writer(
                                format,
                                type,
                                lane.stream()
                                        .map(batch -> batch.select(indexes))
                                        .toList()))
                .toList();
        return directory -> Threads.map(lanes.size(), lanes.size(), lane -> {
            lanes.get(lane).accept(directory.resolve("lane-" + lane));
            return lane;
        });
    }

    private static Runnable scanner(Workbench bench, Engine engine, String format, Path directory) {
        RowType type = columns(bench, format);
        Checksum expected = bench.data().sumsAfter(0, type.names());
        return () -> WrongResult.check(
                engine.name() + "'s read",
                expected,
                Checksum.total(
                        type.size(),
                        IntStream.range(0, Threads.CORES)
                                .mapToObj(lane ->
                                        engine.textFiles().read(format, type, directory.resolve("lane-" + lane)))
                                .toList()));
    }

    private static RowType columns(Workbench bench, String format) {
        return RowType.of(bench.shape().type().fields().stream()
                .filter(field -> format.equals("json") || field.type() instanceof ScalarType)
                .toList());
    }
}
