package io.tarn.testing.fuzz;

import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a {@link FuzzTarget} under Jazzer, which finds these methods by name. See {@code scripts/fuzz}. */
public final class JazzerEntry {
    private static FuzzTarget target;

    private JazzerEntry() {}

    /** Takes the target's class, a directory to fill with its seeds, and one for scratch files. */
    public static void fuzzerInitialize(String[] arguments) throws Exception {
        Constructor<?> constructor = Class.forName(arguments[0]).getDeclaredConstructor();
        constructor.setAccessible(true);
        target = (FuzzTarget) constructor.newInstance();
        List<byte[]> seeds = target.seeds(Path.of(arguments[2]));
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(arguments[1], "seed-" + i), seeds.get(i));
            // Instrumenting classes takes memory and time, which must not count against an input.
            target.parse(seeds.get(i));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        target.run(input);
    }
}
