package io.tarn.bench.workload;

import static io.tarn.bench.workload.Workload.Scope.ONCE;

import io.tarn.bench.data.Dataset;
import io.tarn.bench.data.Range;
import io.tarn.bench.data.Size;
import io.tarn.bench.engine.Engine;
import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.Stats;
import io.tarn.schema.TableDefinition;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Planning a large table. Each of 100 commits adds a file to each of 1000 partitions, so that no commit's manifest can
 * be skipped. The files do not exist, but their entries go through each system's own commit and manifest merging.
 */
final class Planning {
    private static final int COMMITS = 100;
    private static final int PARTITIONS = 1000;
    private static final Field PARTITION = Field.of("store", DataTypes.INT);

    static final List<Workload> ALL = List.of(
            new Workload("plan-all", "Plan 100,000 files", 2, ONCE, bench -> plan(bench, null)),
            new Workload(
                    "plan-one",
                    "Plan one partition of 1000",
                    2,
                    ONCE,
                    bench -> plan(bench, new Range(PARTITION.name(), 617, 617))));

    private Planning() {}

    private static Workload.Trial plan(Workbench bench, @Nullable Range filter) {
        int commits = bench.size() == Size.TINY ? 2 : COMMITS;
        int expected = filter == null ? commits * PARTITIONS : commits;
        return engine -> {
            Path table = bench.fixture(
                    List.of(engine, PARTITION), warehouse -> fill(engine, warehouse, bench.data(), commits));
            String what = engine.name() + "'s count of files";
            WrongResult.check(
                    what + ", by the other",
                    expected,
                    bench.rig().readerOf(engine).plan(table, filter));
            return meter -> meter.time(() -> WrongResult.check(what, expected, engine.plan(table, filter)));
        };
    }

    private static void fill(Engine engine, Path warehouse, Dataset data, int commits) {
        Batch rows = data.rows()
                .select(IntStream.range(0, data.rows().type().size())
                        .filter(column -> data.rows().type().typeAt(column) instanceof ScalarType)
                        .toArray());
        RowType type = RowType.of(Stream.concat(rows.type().fields().stream(), Stream.of(PARTITION))
                .toList());
        engine.create(
                warehouse,
                TableDefinition.of(type).partitionedBy(PARTITION.name()).withOptions(Tables.NO_COMPACTION));
        SplittableRandom random = new SplittableRandom(1);
        engine.register(
                warehouse,
                Stream.generate(() -> entries(type, rows, random))
                        .limit(commits)
                        .toList());
    }

    /** One commit's entries. Their bounds are random rows, which gives them the size and variety of real ones. */
    private static List<ManifestEntry> entries(RowType type, Batch rows, SplittableRandom random) {
        Vector partitions =
                new IntVector(PARTITIONS, IntStream.range(0, PARTITIONS).toArray(), null);
        List<Vector> lows = bounds(rows, partitions, random);
        List<Vector> highs = bounds(rows, partitions, random);
        UUID writer = new UUID(random.nextLong(), random.nextLong());
        List<ManifestEntry> entries = new ArrayList<>();
        for (int i = 0; i < PARTITIONS; i++) {
            Stats stats = new Stats(BinaryRow.of(type, lows, i), BinaryRow.of(type, highs, i), new long[type.size()]);
            DataFile file = file("data-" + writer + "-" + i + ".parquet", random.nextInt(100_000, 1_000_000), stats);
            BinaryRow partition = BinaryRow.of(RowType.of(PARTITION), List.of(partitions), i);
            entries.add(new ManifestEntry(ManifestEntry.Kind.ADD, partition, 0, -1, file));
        }
        return entries;
    }

    private static List<Vector> bounds(Batch rows, Vector partitions, SplittableRandom random) {
        int[] positions = random.ints(PARTITIONS, 0, rows.rowCount()).toArray();
        return Stream.concat(rows.take(positions, 0, PARTITIONS, null).columns().stream(), Stream.of(partitions))
                .toList();
    }

    private static DataFile file(String name, long rowCount, Stats stats) {
        return new DataFile(
                name,
                rowCount * 25,
                rowCount,
                BinaryRow.EMPTY,
                BinaryRow.EMPTY,
                Stats.EMPTY,
                stats,
                null,
                0,
                rowCount - 1,
                0,
                0,
                System.currentTimeMillis(),
                0L,
                DataFile.Source.WRITTEN,
                DataFile.Extras.NONE);
    }
}
