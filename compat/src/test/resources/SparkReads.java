import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Reads a directory of each format with Spark's own readers, and writes the rows beside it as text. */
public final class SparkReads {
    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]);
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", "false")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.log.level", "WARN")
                .getOrCreate();
        save(root, "parquet", spark.read().parquet(root + "/parquet"));
        save(root, "orc", spark.read().orc(root + "/orc"));
        save(root, "csv", spark.read().schema("id BIGINT, v STRING, n DECIMAL(9, 2), born DATE").csv(root + "/csv"));
        save(root, "json", spark.read().json(root + "/json"));
        save(root, "text", spark.read().text(root + "/text"));
        spark.stop();
    }

    private static void save(Path root, String format, Dataset<Row> rows) throws IOException {
        Dataset<Row> ordered =
                format.equals("text") ? rows.select("day", "value") : rows.select("id", "day", "v", "n", "born");
        Files.write(
                root.resolve(format + ".rows"),
                ordered.collectAsList().stream().map(row -> row.mkString("|")).toList());
    }
}
