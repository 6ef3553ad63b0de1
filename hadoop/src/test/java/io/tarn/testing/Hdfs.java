package io.tarn.testing;

import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** An HDFS on loopback inside this JVM, started on first use. The test needs {@code hadoop-client-minicluster}. */
public final class Hdfs {
    private static MiniDFSCluster cluster;
    private static int directories;

    private Hdfs() {}

    /** An empty directory. */
    public static synchronized Location newDirectory() {
        try {
            if (cluster == null) {
                cluster = start();
            }
            String name = "/test" + ++directories;
            cluster.getFileSystem().mkdirs(new org.apache.hadoop.fs.Path(name));
            return new Location("hdfs://127.0.0.1:" + cluster.getNameNodePort() + name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static MiniDFSCluster start() throws IOException {
        Path directory = Files.createTempDirectory("tarn-hdfs");

        MiniDFSCluster started = new MiniDFSCluster.Builder(new Configuration(), directory.toFile())
                .numDataNodes(1)
                .build();
        started.waitActive();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> new LocalStorage().deleteDirectory(Location.of(directory))));
        return started;
    }
}
