package io.tarn.testing;

import java.util.Map;

/** A PostgreSQL server for this JVM, started on first use. The test needs the {@code postgresql} driver. */
public final class Postgres {
    private static SqlServer server;

    private Postgres() {}

    public static synchronized Database newDatabase() {
        if (server == null) {
            server = start();
        }
        return server.newDatabase("");
    }

    private static SqlServer start() {
        ServiceProcess process = new ServiceProcess("postgres", "QUIT");
        String data = "--pgdata=" + process.directory().resolve("data");
        String password = "--pwfile=" + SqlServer.file(process, SqlServer.PASSWORD);
        process.prepare(
                "initdb",
                data,
                password,
                "--username=" + SqlServer.USER,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync");
        process.start(
                () -> process.hasLogged("ready to accept connections"),
                Map.of("PGDATA", process.directory().resolve("data").toString()),
                "postgres",
                "--port=" + process.port(),
                "--listen_addresses=127.0.0.1",
                "--unix_socket_directories=",
                "--fsync=off",
                "--jit=off");
        return new SqlServer("jdbc:postgresql://127.0.0.1:" + process.port() + "/", "postgres");
    }
}
