package io.tarn.internal.hive;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.operation.TablePartitions;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.storage.Location;
import io.tarn.testing.Hive;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The catalog is compiled against Hive 2.3's classes, and must run on 3.1's with their much older Thrift. */
final class NewerClientTest {
    @Test
    void theCatalogWorksWithTheClientOfHive3(@TempDir Path directory) throws Exception {
        Map<String, String> options = Hive.newCatalog(Location.of(directory));
        String classPath;
        try (Stream<Path> jars = Files.list(Hive.jars())) {
            classPath = Stream.concat(
                            jars.filter(jar -> jar.getFileName().toString().matches("(hive-standalone|libthrift).*"))
                                    .map(Path::toString),
                            Stream.of(System.getProperty("java.class.path")))
                    .collect(Collectors.joining(File.pathSeparator));
        }
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        Job.class.getName(),
                        options.get("uri"),
                        options.get("warehouse"))
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(Hive.client()
                        .get_table("default", "u")
                        .getSd()
                        .getCols()
                        .get(0)
                        .getType())
                .isEqualTo("timestamp with local time zone");
        assertThat(Hive.client().get_partition_names("default", "u", (short) -1))
                .containsExactly("p=2");
    }

    static final class Job {
        private Job() {}

        public static void main(String[] arguments) {
            try (Catalog catalog =
                    Tarn.catalog(Map.of("metastore", "hive", "uri", arguments[0], "warehouse", arguments[1]))) {
                TableDefinition definition = TableDefinition.of(
                                Field.of("at", DataTypes.timestampLtz(3)), Field.of("p", DataTypes.INT))
                        .partitionedBy("p")
                        .withOption("metastore.partitioned-table", "true");
                insert(catalog.createTable(NAME, definition), row(Instant.EPOCH, 1), row(Instant.EPOCH, 2));
                insert(catalog.table(NAME), row(Instant.EPOCH, 2));
                new TablePartitions(catalog.table(NAME)).drop(io.tarn.predicate.Predicate.in("p", List.of(1)));
                catalog.renameTable(NAME, TableName.parse("u"));
                catalog.createDatabase("sales");
                catalog.views().create(TableName.parse("sales.v"), View.of(definition.columns(), "SELECT * FROM u"));
                catalog.dropDatabaseCascade("sales");
            }
        }
    }
}
