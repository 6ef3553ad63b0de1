package io.tarn.testing;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.Batch;
import io.tarn.internal.catalog.Catalogs;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.table.StoredTable;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Storage;
import io.tarn.table.CommitMessage;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Short ways to make, fill and read tables in tests. */
public final class TableFixtures {
    public static final TableName NAME = TableName.parse("t");

    private TableFixtures() {}

    public static Catalog catalog(Path warehouse) {
        return Tarn.catalog(Map.of("warehouse", warehouse.toString()));
    }

    public static Catalog catalog(Path warehouse, Storage storage, MemoryBudget memory) {
        return Catalogs.open(
                Map.of("warehouse", warehouse.toString()),
                new Environment(storage, Workers.shared(), memory, Clock.systemUTC()));
    }

    /** The columns k and v, with k as the primary key. */
    public static TableDefinition keyValue(String... options) {
        TableDefinition definition = TableDefinition.of(Field.of("k", DataTypes.INT), Field.of("v", DataTypes.STRING))
                .withPrimaryKey("k");
        for (int i = 0; i < options.length; i += 2) {
            definition = definition.withOption(options[i], options[i + 1]);
        }
        return definition;
    }

    /** Parses {@code key=value} pairs that spaces separate. */
    public static Map<String, String> options(String pairs) {
        return Stream.of(pairs.split(" ", -1))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    public static Batch batch(Table table, List<?>... rows) {
        return Rows.batch(table.schema().columns(), List.of(rows));
    }

    public static void insert(Table table, List<?>... rows) {
        table.write(batch(table, rows));
    }

    public static CommitMessage prepare(Table table, Batch... batches) {
        try (TableWriter writer = table.newWriter()) {
            Arrays.stream(batches).forEach(writer::write);
            return writer.prepareCommit();
        }
    }

    public static List<List<Object>> read(Table table) {
        return Rows.readAll(table.newScan().read());
    }

    public static List<List<Object>> read(Table table, Predicate filter) {
        return Rows.readAll(table.newScan().filter(filter).read());
    }

    public static List<ManifestEntry> liveFiles(Table table) {
        return LiveFiles.latest(((StoredTable) table).store()).all();
    }

    /** The names of the files below a directory. */
    public static List<String> filesIn(Path directory) {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> directory.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A value after a trip through Java serialisation, as an engine would ship it. */
    public static <T extends Serializable> T shipped(T value, Class<T> type) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
                output.writeObject(value);
            }
            return type.cast(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
