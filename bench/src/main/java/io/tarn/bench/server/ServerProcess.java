package io.tarn.bench.server;

import io.tarn.bench.engine.Launcher;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** {@code ./tarn serve} on a free port, with its data and its warehouse in one directory. */
public final class ServerProcess implements AutoCloseable {
    private final String adminToken = UUID.randomUUID().toString();
    private final int port;
    private final Process process;

    public ServerProcess(Path work, String... options) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> command = new Launcher(Path.of(System.getProperty("tarn.root")))
                .tarn(
                        "-w",
                        warehouse(work).toString(),
                        "serve",
                        "--port",
                        String.valueOf(port),
                        "--data",
                        work.resolve("data").toString());
        ProcessBuilder builder =
                new ProcessBuilder(Launcher.with(command, options)).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("TARN_ADMIN_TOKEN", adminToken);
        process = builder.start();
    }

    public static Path warehouse(Path work) {
        return work.resolve("warehouse");
    }

    int port() {
        return port;
    }

    /** The catalog options of the administrator, once the server answers. */
    public Map<String, String> clientOptions() throws IOException, InterruptedException {
        admin().close();
        return Map.of(
                "metastore",
                "rest",
                "uri",
                "http://127.0.0.1:" + port,
                "warehouse",
                "main",
                "token.provider",
                "bear",
                "token",
                adminToken);
    }

    /** A new connection, once the server answers. */
    Connection admin() throws IOException, InterruptedException {
        while (true) {
            try {
                return new Connection(port, adminToken);
            } catch (ConnectException e) {
                if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
                    throw new IllegalStateException("The server did not start", e);
                }
            }
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
