package io.tarn.bench.spark;

import io.tarn.bench.cluster.Answer;
import io.tarn.bench.cluster.Contender;
import io.tarn.bench.cluster.ShapeJobs;
import io.tarn.bench.data.Dataset;
import io.tarn.bench.data.Shape;
import io.tarn.bench.engine.Engine;
import io.tarn.bench.engine.Launcher;
import io.tarn.bench.tarn.TarnEngine;
import io.tarn.bench.workload.Directories;
import io.tarn.schema.TableDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@link ShapeJobs} on Spark, which reads their input from Parquet files. */
@Command(
        name = "bench spark shapes",
        mixinStandardHelpOptions = true,
        description = "Times Spark on unusual tables, with Tarn's connector and with Paimon's.")
public final class SparkShapes extends ShapeJobs {
    @Option(names = "--jvm", paramLabel = "OPTION", description = "An option for Spark's JVM.")
    private List<String> jvmOptions = List.of();

    public static void main(String[] arguments) {
        System.exit(new SparkShapes().execute(arguments));
    }

    @Override
    protected Sessions start(Path root, Path directory, List<Contender> wanted) throws IOException {
        SparkProcess spark = new SparkProcess(root, directory, jvmOptions);
        Engine writer = new TarnEngine(new Launcher(root));
        return new Sessions() {
            @Override
            public void offer(Shape shape) {
                Path warehouse = Directories.createIn(directory);
                int cores = Runtime.getRuntime().availableProcessors();
                writer.create(warehouse, TableDefinition.of(shape.type()));
                writer.writer(List.of(new Dataset(shape, size).inOrder(cores)), Map.of())
                        .accept(warehouse);
                Path files = warehouse.resolve(Path.of(Engine.DATABASE + ".db", Engine.TABLE, "bucket-0"));
                wanted.forEach(contender -> run(
                        contender,
                        "CREATE OR REPLACE TEMPORARY VIEW source USING parquet OPTIONS (path '" + files + "')"));
            }

            @Override
            public Answer run(Contender contender, String statement) {
                return spark.run(contender, statement);
            }

            @Override
            public String create(Shape shape, String partitionedBy, String options) {
                return "CREATE TABLE t " + partitionedBy + " TBLPROPERTIES (" + options
                        + ") AS SELECT * FROM source LIMIT 0";
            }

            @Override
            public String sums() {
                return "SELECT count(*), bit_xor(xxhash64(*)) FROM t";
            }

            @Override
            public void close() {
                spark.close();
            }
        };
    }
}
