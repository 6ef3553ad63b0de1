package io.tarn.internal.parquet.read;

import io.tarn.internal.format.FileWriter;
import io.tarn.internal.format.WriteRequest;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.Rows;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** Makes Parquet files with Tarn, parquet-java and DuckDB. */
record Writers(Path directory) {
    byte[] tarn(RowType type, List<List<Object>> rows, Map<String, String> options) throws IOException {
        Path path = newPath();
        try (FileWriter writer = ParquetFormat.INSTANCE.write(
                new LocalStorage().create(Location.of(path)), WriteRequest.of(type, options))) {
            writer.write(Rows.batch(type, rows));
            writer.finish();
        }
        return Files.readAllBytes(path);
    }

    byte[] parquetJava(MessageType schema, List<Group> rows, UnaryOperator<ExampleParquetWriter.Builder> settings)
            throws IOException {
        Path path = newPath();
        try (var writer = settings.apply(ExampleParquetWriter.builder(new LocalOutputFile(path))
                        .withConf(new PlainParquetConfiguration())
                        .withType(schema))
                .build()) {
            for (Group row : rows) {
                writer.write(row);
            }
        }
        return Files.readAllBytes(path);
    }

    /** The same rows and schema, as parquet-java writes them. */
    byte[] parquetJava(byte[] original, UnaryOperator<ExampleParquetWriter.Builder> settings) throws IOException {
        ParquetReadOptions options =
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(store(original)), options)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<Group> rows = new ArrayList<>();
            for (PageReadStore group = reader.readNextRowGroup(); group != null; group = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(group, new GroupRecordConverter(schema));
                for (long i = 0; i < group.getRowCount(); i++) {
                    rows.add(records.read());
                }
            }
            return parquetJava(schema, rows, settings);
        }
    }

    byte[] duckDb(String query, String options) throws IOException, SQLException {
        Path path = newPath();
        try (Connection connection = connectToDuckDb();
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + path + "' (FORMAT parquet" + options + ")");
        }
        return Files.readAllBytes(path);
    }

    static Connection connectToDuckDb() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    Path store(byte[] content) throws IOException {
        return Files.write(newPath(), content);
    }

    private Path newPath() {
        return directory.resolve(UUID.randomUUID() + ".parquet");
    }
}
