package io.tarn.internal.hadoop;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's configuration for a catalog: the class path's, then a directory's files, then the options {@code hadoop.*} and {@code fs.oss.*}. */
final class HadoopSettings {
    private static final String DIRECTORY = "hadoop-conf-dir";
    private static final String PREFIX = "hadoop.";

    private static final String FIRST_PAUSE = "dfs.client.block.write.locateFollowingBlock.initial.delay.ms";
    private static final String PAUSES = "dfs.client.block.write.locateFollowingBlock.retries";

    private HadoopSettings() {}

    static Configuration of(Map<String, String> catalogOptions) {
        return of(catalogOptions, System.getenv());
    }

    static Configuration of(Map<String, String> catalogOptions, Map<String, String> environment) {
        Configuration configuration = new Configuration();
        directory(catalogOptions, environment).ifPresent(directory -> load(directory, configuration));
        catalogOptions.forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                configuration.set(key.substring(PREFIX.length()), value);
            }
        });
        // Last, since a catalog vends these.
        catalogOptions.forEach((key, value) -> {
            if (key.startsWith("fs.oss.")) {
                configuration.set(key, value);
            }
        });
        hastenClose(configuration);
        return configuration;
    }

    /**
     * Closing a file often finds its last block not yet reported, and the client then sleeps for 400 ms. Pauses that
     * start at 3 ms and double 12 times are as patient in all.
     */
    private static void hastenClose(Configuration configuration) {
        if (configuration.getInt(FIRST_PAUSE, 400) == 400 && configuration.getInt(PAUSES, 5) == 5) {
            configuration.setInt(FIRST_PAUSE, 3);
            configuration.setInt(PAUSES, 12);
        }
    }

    private static Optional<Path> directory(Map<String, String> catalogOptions, Map<String, String> environment) {
        String chosen = catalogOptions.get(DIRECTORY);
        if (chosen != null && !Files.isDirectory(Path.of(chosen))) {
            throw TarnException.invalidArgument("The option '" + DIRECTORY + "' names " + chosen
                    + ", which is no local directory. Name the one that holds core-site.xml.");
        }
        return Optional.ofNullable(chosen)
                .or(() -> Optional.ofNullable(environment.get("HADOOP_CONF_DIR")))
                .or(() -> Optional.ofNullable(environment.get("HADOOP_HOME")).map(home -> home + "/etc/hadoop"))
                .map(Path::of);
    }

    private static void load(Path directory, Configuration configuration) {
        for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
            Path file = directory.resolve(name);
            if (Files.exists(file)) {
                try {
                    configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
                    // Files are parsed on first use.
                    configuration.get("fs.defaultFS");
                } catch (RuntimeException e) {
                    throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "Cannot read " + file + ": it is not a Hadoop configuration in XML. Repair it.",
                            e);
                }
            }
        }
    }
}
