package io.tarn.bench;

import io.tarn.bench.engine.Threads;
import io.tarn.bench.workload.Rig;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Describes the machine and the JVM, and measures what a sync costs there, since only Tarn pays it. */
final class Setting {
    private Setting() {}

    static String describe(Rig rig) throws IOException {
        return String.format(
                Locale.ROOT,
                "Java %s on %d %s cores, %.1f GB of heap, %s. Tables are on %s, where a sync takes %.2f ms for 4 KB and %.0f ms for 32 MB;"
                        + " those said to be in memory are on %s.",
                System.getProperty("java.version"),
                Threads.CORES,
                System.getProperty("os.arch"),
                Runtime.getRuntime().maxMemory() / 1e9,
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .map(GarbageCollectorMXBean::getName)
                        .collect(Collectors.joining(" and ")),
                Files.getFileStore(rig.disk()).type(),
                syncMillis(rig.disk(), 4 << 10, 9),
                syncMillis(rig.disk(), 32 << 20, 3),
                Files.getFileStore(rig.memory()).type());
    }

    private static double syncMillis(Path directory, int sizeBytes, int repeats) throws IOException {
        byte[] content = new byte[sizeBytes];
        new SplittableRandom(1).nextBytes(content);
        long[] nanos = new long[repeats];
        for (int i = 0; i < repeats; i++) {
            Path file = Files.write(directory.resolve("sync"), content);
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                long start = System.nanoTime();
                channel.force(true);
                nanos[i] = System.nanoTime() - start;
            }
            Files.delete(file);
        }
        Arrays.sort(nanos);
        return nanos[repeats / 2] / 1e6;
    }
}
