package io.tarn.internal.hive;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Describes tables to a metastore as Paimon does, so that Hive hands them to Paimon's storage handler. */
record Registrations(HiveSettings settings, Clock clock) {
    static final Option<Boolean> PARTITIONED = LayoutOptions.MANAGED_PARTITIONS;

    private static final Map<String, String> MARKS =
            Map.of("table_type", "PAIMON", "storage_handler", "org.apache.paimon.hive.PaimonStorageHandler");

    /** Parameters that say what an entry is and where. No option may set one. */
    private static final Set<String> RESERVED =
            Set.of("table_type", "storage_handler", Entry.EXTERNAL, Entry.PINNED, HiveSettings.LOCATION_PARAMETER);

    private static final Set<String> ALWAYS_COPIED = Set.of("partition.expiration-time", "data-file.path-directory");

    /** What tables and views have in common. */
    private Table blank(TableName name) {
        Table table = new Table();
        table.setDbName(name.database());
        table.setTableName(name.table());

        int now = (int) clock.instant().getEpochSecond();
        table.setCreateTime(now);
        table.setLastAccessTime(now);
        table.setPartitionKeys(List.of());
        table.setSd(new StorageDescriptor());
        table.getSd().setSerdeInfo(new SerDeInfo());
        table.getSd().getSerdeInfo().setParameters(Map.of());
        return table;
    }

    /** Hive's defaults for the formats, which no reader of a view uses. */
    Table emptyView(TableName name) {
        Table table = blank(name);
        table.setTableType(Entry.VIEW_TYPE);
        table.getSd().setNumBuckets(-1);
        table.getSd().setInputFormat("org.apache.hadoop.mapred.SequenceFileInputFormat");
        table.getSd().setOutputFormat("org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat");
        table.getSd().getSerdeInfo().setSerializationLib("org.apache.hadoop.hive.serde2.MetadataTypedColumnsetSerDe");
        table.getSd().getSerdeInfo().setParameters(Map.of("serialization.format", "1"));
        return table;
    }

    Entry of(TableName name, Location location, TableSchema schema) {
        Table table = managed(name, location, MARKS);
        table.getSd().setInputFormat(Entry.INPUT_FORMAT);
        table.getSd().setOutputFormat(Entry.OUTPUT_FORMAT);
        table.getSd().getSerdeInfo().setSerializationLib("org.apache.paimon.hive.PaimonSerDe");

        if (PARTITIONED.get(schema.options())) {
            table.setPartitionKeys(HiveTypes.columns(schema.partitionType().fields()));
        }
        describe(table, schema);
        return new Entry(table);
    }

    /** A format table is one of Hive's own kind, with its partition keys. */
    Entry ofFormatTable(TableName name, Location location, TableSchema schema) {
        HiveFormat format = HiveFormat.named(FormatOptions.FORMAT.get(schema.options()));
        Table table = managed(name, location, Map.of("table_type", format.name()));
        format.describe(table.getSd(), schema.options());
        // No reader uses this name. It tells the table from one that had its place within the same second.
        table.getSd().getSerdeInfo().setName(UUID.randomUUID().toString());
        table.setPartitionKeys(HiveTypes.columns(schema.partitionType().fields()));
        describe(table, schema);
        // Paimon cannot load a table that has partition keys and also this parameter.
        table.getParameters().remove("partition");
        // The metastore has the only copy.
        unreserved(schema.options()).forEach(table::putToParameters);
        table.putToParameters(FormatOptions.FORMAT.key(), HiveNames.fold(format.name()));
        return new Entry(table);
    }

    private Table managed(TableName name, Location location, Map<String, String> marks) {
        Table table = blank(name);
        table.setOwner(settings.user());
        table.setRetention(Integer.MAX_VALUE);
        table.setTableType("MANAGED_TABLE");
        table.setParameters(new HashMap<>(marks));
        if (settings.locationInProperties) {
            table.putToParameters(HiveSettings.LOCATION_PARAMETER, location.qualified());
        } else {
            table.getSd().setLocation(location.qualified());
        }
        return table;
    }

    /** An entry after a change of schema. Parameters that others have set stay. */
    Table updated(Entry entry, TableSchema schema, Optional<TableSchema> previous) {
        Table table = entry.edit();
        previous.ifPresent(
                old -> table.getParameters().keySet().removeAll(parameters(old).keySet()));
        describe(table, schema);
        return table;
    }

    private void describe(Table table, TableSchema schema) {
        List<String> apart = table.getPartitionKeysSize() > 0 ? schema.partitionKeys() : List.of();
        table.getSd()
                .setCols(HiveTypes.columns(schema.columns().fields().stream()
                        .filter(field -> !apart.contains(field.name()))
                        .toList()));
        parameters(schema).forEach(table::putToParameters);
    }

    private Map<String, String> parameters(TableSchema schema) {
        Map<String, String> copied = new HashMap<>();
        if (settings.copiesAllOptions) {
            copied.putAll(CatalogOptions.copiedProperties(schema));
        } else {
            schema.options().forEach((key, value) -> {
                if (key.startsWith("hive.") || ALWAYS_COPIED.contains(key)) {
                    copied.put(key.replaceFirst("^hive\\.", ""), value);
                }
            });
        }
        if (schema.comment() != null) {
            copied.put("comment", schema.comment());
        }
        return unreserved(copied);
    }

    static Map<String, String> unreserved(Map<String, String> parameters) {
        Map<String, String> rest = new HashMap<>(parameters);
        rest.keySet().removeAll(RESERVED);
        return rest;
    }
}
