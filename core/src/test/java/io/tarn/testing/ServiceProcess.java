package io.tarn.testing;

import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A server from {@code scripts/install-services}, with a directory and a loopback port, that ends with this JVM. */
final class ServiceProcess {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    static final Path PROGRAMS = Path.of(
            System.getenv().getOrDefault("TARN_SERVICES", System.getenv("HOME") + "/.cache/tarn/services"), "bin");

    private final Path directory;
    private final int port;
    private volatile Process server;

    /** The signal is one on which the server ends at once, with its children. */
    ServiceProcess(String name, String stopSignal) {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
            directory = Files.createTempDirectory("tarn-" + name);
            // Under root, a server may run as another user.
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx-wx-wx"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(stopSignal)));
    }

    Path directory() {
        return directory;
    }

    int port() {
        return port;
    }

    /** Runs a program to its end. */
    void prepare(String program, String... arguments) {
        try {
            if (launch(Map.of(), program, arguments).waitFor() != 0) {
                throw failure(program + " failed", null);
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Starts the server, and waits until {@code isReady} returns true rather than false or an exception. */
    void start(Callable<Boolean> isReady, Map<String, String> environment, String program, String... arguments) {
        server = launch(environment, program, arguments);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Exception last = null;
        while (server.isAlive() && System.nanoTime() < deadline) {
            try {
                Thread.sleep(50);
                if (isReady.call()) {
                    return;
                }
            } catch (Exception e) {
                last = e;
            }
        }
        throw failure(program + " did not start", last);
    }

    boolean hasLogged(String text) throws IOException {
        return Files.readString(log()).contains(text);
    }

    private Process launch(Map<String, String> environment, String program, String... arguments) {
        Path executable = PROGRAMS.resolve(program);
        if (!Files.isExecutable(executable)) {
            throw new AssertionError(executable + " is missing. Run scripts/install-services.");
        }
        ProcessBuilder builder = new ProcessBuilder(executable.toString())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().putAll(environment);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path log() {
        return directory.resolve("log");
    }

    private AssertionError failure(String problem, Exception cause) {
        try {
            return new AssertionError(
                    problem + ". To fetch it anew, delete " + PROGRAMS + " and run scripts/install-services.\n"
                            + Files.readString(log()),
                    cause);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void stop(String signal) {
        try {
            if (server != null && server.isAlive()) {
                new ProcessBuilder("bash", "-c", "kill -" + signal + " " + server.pid())
                        .start()
                        .waitFor();
                if (!server.waitFor(10, TimeUnit.SECONDS)) {
                    server.destroyForcibly().waitFor();
                }
            }
        } catch (IOException | InterruptedException e) {
            server.destroyForcibly();
        }
        new LocalStorage().deleteDirectory(Location.of(directory));
    }
}
