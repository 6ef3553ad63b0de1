package io.tarn.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Files from other projects' writers. They lie beside the checkout, and a test that needs them skips without them. */
public final class SharedData {
    private SharedData() {}

    public static Path path(String relativePath) {
        Path path = projectRoot().resolveSibling("shared/data").resolve(relativePath);
        Assumptions.assumeTrue(Files.exists(path), () -> "Skipped: the external test data " + path + " is absent");
        return path;
    }

    public static Path projectRoot() {
        return Path.of(System.getProperty("tarn.root", "..")).toAbsolutePath().normalize();
    }
}
