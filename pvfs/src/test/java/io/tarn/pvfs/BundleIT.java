package io.tarn.pvfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.schema.TableDefinition;
import io.tarn.testing.ManualPage;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.testing.server.TestServer;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, in processes that have nothing else of Tarn's and no credentials for storage. */
final class BundleIT {
    private static final String BUNDLE = System.getProperty("tarn.bundle");
    private static final java.nio.file.Path MODULE = java.nio.file.Path.of(System.getProperty("tarn.root"), "pvfs");

    @TempDir
    java.nio.file.Path directory;

    @Test
    void holdsNoClassThatCouldClash() throws IOException {
        try (java.util.zip.ZipFile jar = new java.util.zip.ZipFile(BUNDLE)) {
            assertThat(jar.stream()
                            .map(java.util.zip.ZipEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.matches("io/tarn/(pvfs|shaded)/.*")))
                    .isEmpty();
        }
    }

    @Test
    void theHadoopShellWorks() throws IOException, InterruptedException {
        Configuration site = new Configuration(false);
        Lake.S3.options("tarn.allow-create", "true").forEach((key, value) -> site.set("fs.pvfs." + key, value));
        try (OutputStream xml = Files.newOutputStream(directory.resolve("core-site.xml"))) {
            site.writeXml(xml);
        }
        String table = Lake.freeTable().toString();
        shell("-mkdir", table);
        shell("-put", Files.writeString(directory.resolve("a.csv"), "1,one\n").toString(), table);
        String fromTheManual = ManualPage.read("docs/pvfs.md")
                .code("sh")
                .replaceFirst("(?s).*=tarn-pvfs.jar hadoop fs ([^\n]*).*", "$1")
                .replace("pvfs://main/media/photos", table);
        assertThat(shell(fromTheManual.split(" ", -1))).containsPattern(" 6 \\S+ \\S+ " + table + "/a.csv");
        assertThat(shell("-cat", table + "/*.csv")).isEqualTo("1,one\n");
    }

    private String shell(String... arguments) throws IOException, InterruptedException {
        String hadoop = Stream.of(System.getProperty("java.class.path").split(":", -1))
                .filter(jar -> jar.matches(".*/(hadoop-client-(api|runtime)|slf4j-(api|nop)|commons-logging)-[^/]*"))
                .collect(Collectors.joining(":"));
        return java(directory + ":" + hadoop, FsShell.class.getName(), List.of(arguments));
    }

    @Test
    void sparkReadsAndOverwritesFormatTables() throws IOException, InterruptedException {
        TableDefinition columns = TableDefinition.of(
                        Field.of("id", DataTypes.INT),
                        Field.of("v", DataTypes.STRING),
                        Field.of("day", DataTypes.STRING))
                .withOption("type", "format-table");
        List<Path> tables = List.of(
                Lake.S3.newTable(columns.withOption("file.format", "csv")),
                Lake.S3.newTable(columns.withOption("file.format", "parquet").partitionedBy("day")));
        tables.forEach(table -> TableFixtures.insert(
                Lake.S3.catalog().table(Lake.nameOf(table)), Rows.row(1, "a", "mon"), Rows.row(2, "b", "tue")));
        java(
                Files.readString(MODULE.resolve("target/spark-class-path")),
                MODULE.resolve("src/test/resources/SparkOverwrites.java").toString(),
                List.of(
                        Lake.S3.server().uri().toString(),
                        TestServer.ADMIN_TOKEN,
                        tables.get(0).toString(),
                        tables.get(1).toString()));
        for (Path table : tables) {
            assertThat(TableFixtures.read(Lake.S3.catalog().table(Lake.nameOf(table))))
                    .containsExactlyInAnyOrder(Rows.row(11, "A", "mon/1"), Rows.row(12, "B", "tue/1"));
        }
    }

    /** Returns the standard output. */
    private String java(String classPath, String main, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx768m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-cp",
                classPath + ":" + BUNDLE,
                main));
        command.addAll(arguments);
        java.nio.file.Path out = directory.resolve("out");
        java.nio.file.Path err = directory.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
        builder.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "AWS_EC2_METADATA_DISABLED", "true"));
        Process process = builder.start();
        try {
            boolean hasSucceeded = process.waitFor(10, TimeUnit.MINUTES) && process.exitValue() == 0;
            assertThat(hasSucceeded).as(Files.readString(err)).isTrue();
            return Files.readString(out);
        } finally {
            process.destroyForcibly();
        }
    }
}
