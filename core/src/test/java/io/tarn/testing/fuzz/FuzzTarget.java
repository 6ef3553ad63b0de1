package io.tarn.testing.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.sun.management.ThreadMXBean;
import io.tarn.error.TarnException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A parser under damaged input, which it must read or refuse with a {@link TarnException}, within caps on time and
 * memory. A subclass named {@code *FuzzTest} is both a quick seeded test and a target of {@code scripts/fuzz}.
 *
 * <p>Inputs that once caused a fault lie in {@code src/test/resources/fuzz/NAME}, and run with the test.
 */
public abstract class FuzzTarget {
    private static final long MAX_ALLOCATED_BYTES = 256 << 20;

    /** Of the processor, so that a busy machine does not matter. */
    private static final Duration MAX_TIME = Duration.ofSeconds(10);

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Small, valid inputs that together use every feature. */
    protected abstract List<byte[]> seeds(Path scratch) throws Exception;

    /** Parses the input, and uses the result as the product would. */
    protected abstract void parse(byte[] input);

    byte[] mutate(Mutator mutator) {
        return mutator.nextBytes();
    }

    final String name() {
        return getClass().getSimpleName().replace("FuzzTest", "");
    }

    /** Returns whether the input was read. Any other outcome than that or a refusal is thrown. */
    protected final boolean run(byte[] input) {
        long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
        long nanosBefore = THREADS.getCurrentThreadCpuTime();
        boolean isRead = true;
        try {
            parse(input);
        } catch (TarnException e) {
            assertThat(e.getMessage()).isNotBlank();
            isRead = false;
        }
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore;
        long nanos = THREADS.getCurrentThreadCpuTime() - nanosBefore;
        if (allocated > MAX_ALLOCATED_BYTES || nanos > MAX_TIME.toNanos()) {
            throw new AssertionError(
                    input.length + " bytes took " + (allocated >> 20) + " MB and " + nanos / 1_000_000 + " ms");
        }
        return isRead;
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    final void damagedInputIsReadOrRefused(@TempDir Path scratch) throws Exception {
        List<byte[]> seeds = seeds(scratch);
        seeds.forEach(this::parse);
        Mutator mutator = new Mutator(seeds, Long.getLong("tarn.seed", 7));
        Map<String, Throwable> faults = new LinkedHashMap<>();
        int refused = 0;
        List<byte[]> kept = keptInputs();
        for (int i = 0; i < kept.size() + Integer.getInteger("tarn.mutations", 1000); i++) {
            byte[] input = i < kept.size() ? kept.get(i) : mutate(mutator);
            try {
                refused += run(input) ? 0 : 1;
            } catch (RuntimeException | AssertionError | VirtualMachineError e) {
                if (!faults.containsKey(kindOf(e))) {
                    Path saved = Files.createDirectories(Path.of("target", "fuzz", name()))
                            .resolve("input-" + i);
                    faults.put(kindOf(e), new AssertionError(Files.write(saved, input) + " causes " + e, e));
                }
            }
        }
        assertAll(faults.values().stream().map(fault -> () -> {
            throw fault;
        }));
        assertThat(refused).as("refused inputs").isPositive();
    }

    private static String kindOf(Throwable fault) {
        return fault.getClass() + " "
                + Stream.of(fault.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("io.tarn"))
                        .findFirst();
    }

    final List<byte[]> keptInputs() throws IOException {
        Path directory = Path.of("src/test/resources/fuzz", name());
        List<byte[]> inputs = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            try (Stream<Path> files = Files.list(directory)) {
                for (Path file : files.sorted().toList()) {
                    inputs.add(Files.readAllBytes(file));
                }
            }
        }
        return inputs;
    }
}
