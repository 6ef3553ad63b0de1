package io.tarn.bench.flink;

import static java.util.Objects.requireNonNull;

import io.tarn.bench.cluster.Answer;
import io.tarn.bench.cluster.Contender;
import io.tarn.bench.cluster.ShapeJobs;
import io.tarn.bench.data.Shape;
import io.tarn.bench.engine.Unchecked;
import io.tarn.types.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** The {@link ShapeJobs} on Flink, which has their input in memory. */
@Command(
        name = "bench flink shapes",
        mixinStandardHelpOptions = true,
        description = "Times Flink on unusual tables, with Tarn's connector and with Paimon's.")
public final class FlinkShapes extends ShapeJobs {
    /** ORC needs Hadoop's client, and the shapes are made with Tarn's batches. */
    private static final List<String> LIBRARIES = List.of("hadoop-client", "commons-logging", "tarn-core");

    public static void main(String[] arguments) {
        System.exit(new FlinkShapes().execute(arguments));
    }

    @Override
    protected Sessions start(Path root, Path directory, List<Contender> wanted) throws IOException {
        Map<Contender, Connector> connectors = new EnumMap<>(Contender.class);
        for (Contender contender : wanted) {
            connectors.put(contender, new Connector(contender, directory, LIBRARIES, 0));
        }
        return new Sessions() {
            @Override
            public void offer(Shape shape) {
                wanted.forEach(contender -> run(contender, SqlRunner.OFFER + shape.name() + " " + size));
            }

            @Override
            public Answer run(Contender contender, String statement) {
                Connector.Answer answer = Unchecked.call(
                        () -> requireNonNull(connectors.get(contender)).run(statement));
                return new Answer(answer.rows().lines().toList(), (double) answer.millis());
            }

            @Override
            public String create(Shape shape, String partitionedBy, String options) {
                return shape.type().fields().stream()
                                .map(Field::toString)
                                .collect(Collectors.joining(", ", "CREATE TABLE t (", ") "))
                        + partitionedBy + " WITH (" + options + ")";
            }

            @Override
            public String sums() {
                return SqlRunner.SUM + "t";
            }

            @Override
            public void close() throws IOException {
                for (Connector connector : connectors.values()) {
                    connector.close();
                }
            }
        };
    }
}
