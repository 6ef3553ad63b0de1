package io.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A step of the launcher's build. It runs each command once on a few rows, so that the JVM can archive the classes that
 * commands need; that halves the time to start.
 */
final class Training {
    private static final int ROWS = 5000;

    private Training() {}

    public static void main(String[] args) throws IOException {
        Path directory = Files.createDirectories(Path.of(args[0]));
        String csv =
                Files.writeString(directory.resolve("rows.csv"), sampleRows()).toString();
        String parquet = directory.resolve("rows.parquet").toString();
        List<List<String>> commands = List.of(
                List.of("--help"),
                List.of("load", csv, "appended", "--partition-by", "flag"),
                List.of("load", csv, "appended"),
                List.of("compact", "appended"),
                List.of("export", "appended", parquet),
                List.of("load", parquet, "keyed", "--primary-key", "id"),
                List.of("load", parquet, "keyed"),
                List.of("load", parquet, parquet, "bucketed", "--primary-key", "id", "--option", "bucket=2"),
                List.of("load", parquet, "bucketed"),
                List.of("export", "keyed", csv, "--overwrite", "--where", "id > 1"),
                List.of("compact", "keyed"),
                List.of("status", "keyed"),
                List.of("check", "keyed"),
                List.of(
                        "sql",
                        "CREATE TABLE totals (day DATE, total DECIMAL(18, 2), PRIMARY KEY (day));"
                                + "INSERT INTO totals SELECT day, sum(id) FROM bucketed WHERE id > 1 GROUP BY day;"
                                + "SELECT * FROM totals LIMIT 3; SHOW TABLES; DESCRIBE totals; DROP TABLE totals"));
        Map<String, String> environment =
                Map.of("TARN_WAREHOUSE", directory.resolve("warehouse").toString());
        for (List<String> command : commands) {
            Console console = new Console(InputStream.nullInputStream(), System.out, System.out, environment, 80);
            Main.run(console, command.toArray(new String[0]));
        }
        trainClients(csv);
    }

    /**
     * Loads the classes of the AWS SDK and the REST client, against a stand-in on loopback that holds nothing. So the
     * loads fail, which is fine.
     */
    private static void trainClients(String csv) throws IOException {
        HttpServer store = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        store.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                if (exchange.getRequestURI().getQuery() == null) {
                    exchange.sendResponseHeaders(exchange.getRequestMethod().equals("PUT") ? 200 : 404, -1);
                } else {
                    exchange.sendResponseHeaders(200, 0);
                    boolean isRest = exchange.getRequestURI().getPath().startsWith("/v1/");
                    exchange.getResponseBody().write((isRest ? "{}" : "<Result/>").getBytes(UTF_8));
                }
            }
        });
        store.start();
        try {
            String address = "http://127.0.0.1:" + store.getAddress().getPort();
            for (String catalog : List.of(
                    "-w s3://training -c s3.access-key=none -c s3.secret-key=none -c s3.region=us-east-1 -c s3.endpoint=",
                    "-w training -c metastore=rest -c token=none -c uri=")) {
                String[] arguments = Stream.concat(
                                Stream.of((catalog + address).split(" ", -1)), Stream.of("load", csv, "t"))
                        .toArray(String[]::new);
                Main.run(new Console(InputStream.nullInputStream(), System.out, System.out, Map.of(), 80), arguments);
            }
        } finally {
            store.stop(0);
        }
    }

    private static String sampleRows() {
        StringBuilder text = new StringBuilder("id,flag,price,day,at,kind,name\n");
        for (int id = 0; id < ROWS; id++) {
            text.append(id + "," + (id % 2 == 0) + "," + id / 8.0 + ",2024-01-1" + id % 10 + ",2024-01-01 12:00:00,");
            text.append((id % 7 == 0 ? "" : "kind " + id % 3) + ",\"name, " + id + "\"\n");
        }
        return text.toString();
    }
}
