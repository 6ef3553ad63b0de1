package io.tarn.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Compiles and runs statements from the manual. */
public final class JavaSnippet {
    private JavaSnippet() {}

    /**
     * Returns what the program's call does.
     *
     * @param source of a public {@link Callable} named {@code Snippet}, with one constructor
     * @param arguments of that constructor
     */
    public static Object run(String source, Path directory, Object... arguments) throws Exception {
        Path file = Files.writeString(Files.createDirectories(directory).resolve("Snippet.java"), source);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exitCode = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", file.toString());
        assertThat(exitCode).as(errors.toString(UTF_8)).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
            return ((Callable<?>)
                            loader.loadClass("Snippet").getConstructors()[0].newInstance(arguments))
                    .call();
        }
    }
}
