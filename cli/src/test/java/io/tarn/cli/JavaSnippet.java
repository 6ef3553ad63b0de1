package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Compiles and runs statements from the manual. They may use {@code catalog}, and {@code table} for shop.orders. */
final class JavaSnippet {
    private static final String PROGRAM = """
            import io.tarn.*; import io.tarn.catalog.*; import io.tarn.data.*; import io.tarn.operation.*;
            import io.tarn.predicate.*; import io.tarn.schema.*; import io.tarn.table.*; import io.tarn.types.*;
            import java.nio.file.*; import java.util.*;

            public class Snippet implements java.util.concurrent.Callable<Void> {
                Catalog catalog = Tarn.catalog(Map.of("warehouse", "warehouse"));
                Table table = catalog.listDatabases().contains("shop") ? catalog.table("shop.orders") : null;

                public Void call() throws Exception {
                    try (Catalog opened = catalog) {
                        %s
                    }
                    return null;
                }
            }
            """;

    private JavaSnippet() {}

    static void run(String statements, Path directory) throws Exception {
        Path source = Files.createDirectories(directory).resolve("Snippet.java");
        Files.writeString(source, PROGRAM.formatted(statements));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exitCode = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());
        assertThat(exitCode).as(errors.toString(UTF_8)).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
            ((Callable<?>) loader.loadClass("Snippet").getConstructor().newInstance()).call();
        }
    }
}
