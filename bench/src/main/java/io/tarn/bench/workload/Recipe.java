package io.tarn.bench.workload;

import io.tarn.bench.data.Change;
import io.tarn.bench.data.Checksum;
import io.tarn.bench.data.Dataset;
import io.tarn.bench.data.Shape;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Query;
import io.tarn.bench.measure.Meter;
import io.tarn.bench.measure.Sample;
import io.tarn.schema.TableDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * How a table is made: an untimed start, and a step that can be timed.
 *
 * @param step prepares first what the engines share, and then what one of them needs, all outside the timer
 * @param expected the sums of all columns afterwards
 */
record Recipe(Start start, Function<Workbench, Function<Engine, Step>> step, Function<Workbench, Checksum> expected) {
    /** Fills an empty warehouse with what the step begins from. */
    interface Start {
        void fill(Workbench bench, Engine engine, Path warehouse);
    }

    interface Step {
        Sample apply(Path warehouse, Meter meter);
    }

    static Start emptyTable(Function<Shape, TableDefinition> definition) {
        return (bench, engine, warehouse) -> engine.create(warehouse, definition.apply(bench.shape()));
    }

    static Start copyOfTable(Recipe base) {
        return (bench, engine, warehouse) -> Directories.copy(bench.table(engine, base), warehouse);
    }

    static Function<Workbench, Function<Engine, Step>> writing(
            Function<Dataset, List<Change>> rows, Map<String, String> options) {
        return bench -> {
            List<Change> changes = rows.apply(bench.data());
            return engine -> inProcess(engine.writer(changes, options));
        };
    }

    static Step inProcess(Consumer<Path> work) {
        return (warehouse, meter) -> meter.time(() -> work.accept(warehouse));
    }

    static Function<Workbench, Checksum> afterUpserts(int count) {
        return bench -> bench.data().sumsAfter(count, bench.allColumns());
    }

    void make(Workbench bench, Engine engine, Path warehouse) {
        start.fill(bench, engine, warehouse);
        step.apply(bench).apply(engine).apply(warehouse, Meter.UNCOUNTED);
    }

    Workload.Trial timed(Workbench bench) {
        return timedIn(bench, bench::newDirectory);
    }

    /** Times the step on a new warehouse each time. The first is read back, and its files are counted. */
    Workload.Trial timedIn(Workbench bench, Supplier<Path> warehouses) {
        Function<Engine, Step> steps = step.apply(bench);
        Checksum sums = expected.apply(bench);
        return engine -> {
            Step work = steps.apply(engine);
            Engine reader = bench.rig().readerOf(engine);
            AtomicInteger fileCount = new AtomicInteger();
            return meter -> {
                Path warehouse = warehouses.get();
                start.fill(bench, engine, warehouse);
                long bytesBefore = Directories.sizeBytes(warehouse);
                Sample sample = work.apply(warehouse, meter);
                long written = Directories.sizeBytes(warehouse) - bytesBefore;
                if (fileCount.get() == 0) {
                    String what = reader.name() + " reading what " + engine.name() + " wrote";
                    WrongResult.check(what, sums, reader.read(warehouse, Query.of(bench.allColumns())));
                    fileCount.set(reader.plan(warehouse, null));
                }
                bench.keepOrDelete(engine, this, warehouse);
                return sample.withOutput(written, fileCount.get());
            };
        };
    }
}
