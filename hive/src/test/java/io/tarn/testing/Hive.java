package io.tarn.testing;

import io.tarn.storage.Location;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** A Hive Metastore for this JVM, started on first use. Its jars are fetched by the build of the module {@code hive}. */
public final class Hive {
    private static ServiceProcess process;
    private static Client client;

    private Hive() {}

    /**
     * Empties the metastore, puts its database {@code default} in a warehouse, and returns the options of a catalog. The server has no S3 client, so such locations go in parameters.
     */
    public static synchronized Map<String, String> newCatalog(Location warehouse) {
        boolean isOnS3 = warehouse.scheme().equals("s3");
        try {
            if (process == null) {
                start();
            }
            for (ShowLocksResponseElement lock : locks()) {
                client.unlock(new UnlockRequest(lock.getLockid()));
            }
            for (String database : client.get_all_databases()) {
                for (String table : client.get_all_tables(database)) {
                    client.drop_table(database, table, false);
                }
                if (!database.equals("default")) {
                    client.drop_database(database, false, true);
                }
            }
            org.apache.hadoop.hive.metastore.api.Database first = client.get_database("default");
            String place = (warehouse.path().startsWith("/") ? "file:" : "")
                    + warehouse.child("default.db").path();
            first.setLocationUri(isOnS3 ? "file:" + process.directory().resolve("warehouse") : place);
            first.setParameters(isOnS3 ? Map.of("paimon_location", place) : Map.of());
            client.alter_database("default", first);
        } catch (IOException | TException e) {
            throw new AssertionError(e);
        }
        Map<String, String> options =
                Map.of("metastore", "hive", "uri", "thrift://127.0.0.1:" + port(), "warehouse", warehouse.path());
        return isOnS3 ? Warehouses.with(options, Map.of("location-in-properties", "true")) : options;
    }

    public static int port() {
        return process.port();
    }

    /** For doing what Hive itself would. Not thread-safe. */
    public static Client client() {
        return client;
    }

    /** Those that are held, and those that wait. */
    public static List<ShowLocksResponseElement> locks() throws TException {
        return Objects.requireNonNullElse(
                client.show_locks(new ShowLocksRequest()).getLocks(), List.of());
    }

    /** The server's jars, which hold Hive 3.1's client too. */
    public static Path jars() {
        return Path.of(System.getProperty("tarn.root"), "hive", "target", "metastore");
    }

    private static void start() throws IOException, TException {
        ServiceProcess started = new ServiceProcess("hive", "KILL");
        Path source = started.directory().resolve("MetastoreServer.java");
        try (InputStream input = Hive.class.getResourceAsStream("MetastoreServer.java")) {
            Files.copy(input, source);
        }
        started.start(
                () -> started.hasLogged("The metastore is listening."),
                Map.of(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "-cp",
                jars() + File.separator + "*",
                source.toString(),
                String.valueOf(started.port()),
                "file:" + started.directory().resolve("warehouse"));
        client = new Client(new TBinaryProtocol(
                new TSocket(new Socket(java.net.InetAddress.getLoopbackAddress(), started.port()))));
        process = started;
    }
}
