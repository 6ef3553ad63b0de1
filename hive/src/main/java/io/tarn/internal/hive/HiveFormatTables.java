package io.tarn.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogErrors;
import io.tarn.internal.catalog.FormatTableStore;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.format.NameMatch;
import io.tarn.internal.formattable.FormatTable;
import io.tarn.internal.formattable.TableHost;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonFile;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.schema.TypeJson;
import io.tarn.internal.store.Environment;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.table.Table;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.slf4j.LoggerFactory;

/** Format tables, which are Hive's own kind of table. The metastore has their only description. */
record HiveFormatTables(Entries entries, HiveTables tables, Registrations registrations, Environment environment)
        implements FormatTableStore {
    /** The columns in their order and with their exact types, where Hive's own would differ. Other readers pass it by. */
    private static final String COLUMNS = "tarn.columns";

    private static final int TIMESTAMP_DIGITS = 6;

    /** What the metastore and Hive note for themselves. */
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "transient_lastDdlTime|last_modified_.*|num(Files|Rows|Partitions|FilesErasureCoded)|totalSize|rawDataSize|COLUMN_STATS_ACCURATE|bucketing_version|spark\\.sql\\..*|comment|path");

    @Override
    public Optional<Table> find(TableName name) {
        return entries.find(name, Entry.Kind.FORMAT)
                .map(entry -> new FormatTable(
                        name,
                        entry.location(),
                        schemaOf(entry),
                        environment,
                        new HiveTableHost(entries, entry, environment.storage())));
    }

    @Override
    public <T> T create(TableName name, TableSchema schema, Function<Table, T> filling) {
        for (Field column : schema.columns().fields()) {
            if (column.type().contains(TypeKind.TIME)) {
                throw TarnException.unsupported("Hive has no TIME, and would misread the column " + column.name()
                        + ". Use STRING or TIMESTAMP.");
            }
        }
        return tables.createIn(name, schema.options(), place -> {
            Entry entry = tables.placed(registrations.ofFormatTable(name, place, schema), schema.options());
            if (!hiveColumns(entry).equals(schema.columns())) {
                entry.table()
                        .putToParameters(
                                COLUMNS,
                                Json.text(Map.of(
                                        "fields",
                                        TypeJson.write(schema.columns().fields()))));
            }
            Unnamed unnamed = new Unnamed(new ArrayList<>());
            T result;
            try {
                result = filling.apply(new FormatTable(name, place, schema, environment, unnamed));
            } catch (TarnException e) {
                throw entry.isExternal() ? e : CatalogErrors.notCreated(name, e);
            }
            entries.create(entry, found -> found.isAt(place));
            try {
                new HiveTableHost(entries, entries.requireTable(name), environment.storage())
                        .appended(unnamed.written());
            } catch (TarnException e) {
                LoggerFactory.getLogger(HiveFormatTables.class)
                        .warn(
                                "{} was created, but Hive may not know its partitions; run MSCK REPAIR TABLE there. {}",
                                name,
                                e.getMessage());
            }
            return result;
        });
    }

    /** Remembers the partitions of a table that the metastore does not have yet. */
    private record Unnamed(List<Figures> written) implements TableHost {
        @Override
        public void checkWritable() {}

        @Override
        public void appended(List<Figures> partitions) {
            written.addAll(partitions);
        }

        @Override
        public void replaced(List<Figures> partitions) {
            written.addAll(partitions);
        }
    }

    private static TableSchema schemaOf(Entry entry) {
        Map<String, String> options = new TreeMap<>(Registrations.unreserved(entry.parameters()));
        options.keySet()
                .removeIf(key -> key.equals(COLUMNS) || BOOKKEEPING.matcher(key).matches());
        HiveFormat format = HiveFormat.of(entry.table()).orElseThrow();
        if (!entry.isOurs()) {
            options.putIfAbsent(LayoutOptions.DEFAULT_PARTITION_NAME.key(), LayoutOptions.HIVE_NULL_PARTITION);
            if (format == HiveFormat.ORC) {
                options.putIfAbsent(FormatOptions.ORC_LEGACY_ZONED.key(), "false");
            }
            if (format == HiveFormat.CSV) {
                HiveFormat.dialectOf(entry).forEach(options::putIfAbsent);
            }
        }
        options.put(TableType.KEY, TableType.FORMAT.value());
        options.put(FormatOptions.FORMAT.key(), HiveNames.fold(format.name()));
        if (entry.isExternal()) {
            options.put(PlainSchemas.PATH, entry.location().path());
        }
        RowType columns = columnsOf(entry);
        List<String> keys = entry.table().getPartitionKeys().stream()
                .map(key -> NameMatch.ANY_CASE.among(columns.names(), key.getName()))
                .toList();
        return new TableSchema(
                0,
                columns,
                columns.size() - 1,
                List.of(),
                keys,
                options,
                entry.parameters().get("comment"),
                TimeUnit.SECONDS.toMillis(entry.table().getCreateTime()));
    }

    /** Whoever else changes the columns leaves the exact ones behind, and then they are wrong. */
    private static RowType columnsOf(Entry entry) {
        RowType own = hiveColumns(entry);
        return Optional.ofNullable(entry.parameters().get(COLUMNS))
                .map(json -> JsonFile.read(entry.name(), json.getBytes(UTF_8), 1, TypeJson::readFields))
                .filter(exact -> spelled(exact, entry).equals(spelled(own, entry)))
                .orElse(own);
    }

    private static List<String> spelled(RowType columns, Entry entry) {
        List<String> keys = entry.table().getPartitionKeys().stream()
                .map(key -> HiveNames.fold(key.getName()))
                .toList();
        return columns.fields().stream()
                .sorted(Comparator.comparingInt(column -> keys.indexOf(HiveNames.fold(column.name()))))
                .map(column -> HiveNames.fold(column.name() + " " + HiveTypes.spell(column.type()))
                        .replace(HiveTypes.LOCAL_TIMESTAMP, "timestamp"))
                .toList();
    }

    private static RowType hiveColumns(Entry entry) {
        return HiveTypeParser.columns(
                Stream.concat(entry.table().getSd().getCols().stream(), entry.table().getPartitionKeys().stream())
                        .map(column -> new FieldSchema(
                                HiveNames.fold(column.getName()), column.getType(), column.getComment()))
                        .toList(),
                TIMESTAMP_DIGITS);
    }
}
