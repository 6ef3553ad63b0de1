package io.tarn.spark.table;

import io.tarn.error.TarnException;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.formattable.FormatTable;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.options.Option;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.text.TextOptions;
import io.tarn.spark.job.JobTable;
import io.tarn.spark.types.SparkTypes;
import io.tarn.spark.write.TarnWriteBuilder;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.V1Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.v2.FileDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.csv.CSVDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.json.JsonDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.orc.OrcDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.text.TextDataSourceV2;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A format table whose files Spark's own file source reads and writes. */
public class EngineFormatTable extends DescribedTable implements SupportsRead, SupportsWrite {
    private static final Option<Implementation> IMPLEMENTATION = Option.choice(
            "format-table.implementation", Implementation.PAIMON, "Who reads and writes a format table's files.");
    private static final Map<String, String> SPARK_NAMES = Map.ofEntries(
            Map.entry(TextOptions.CSV_SEPARATOR.key(), "sep"),
            Map.entry("field-delimiter", "sep"),
            Map.entry(TextOptions.CSV_LINE_END.key(), "lineSep"),
            Map.entry(TextOptions.JSON_LINE_END.key(), "lineSep"),
            Map.entry(TextOptions.TEXT_LINE_END.key(), "lineSep"),
            Map.entry(TextOptions.CSV_QUOTE.key(), "quote"),
            Map.entry(TextOptions.CSV_ESCAPE.key(), "escape"),
            Map.entry(TextOptions.CSV_HEADER.key(), "header"),
            Map.entry(TextOptions.CSV_NULL.key(), "nullValue"),
            Map.entry(TextOptions.CSV_MODE.key(), "mode"),
            Map.entry(TextOptions.CSV_MULTILINE.key(), "multiLine"),
            Map.entry("file.compression", "compression"),
            Map.entry("format-table.file.compression", "compression"));

    private final boolean isByPath;

    private enum Implementation {
        PAIMON,
        ENGINE
    }

    public EngineFormatTable(JobTable table, SparkTable.Use use) {
        super(table);
        isByPath = use == SparkTable.Use.PATH;
    }

    public static boolean isChosenBy(Map<String, String> options) {
        return TableType.of(options) == TableType.FORMAT && IMPLEMENTATION.get(options) == Implementation.ENGINE;
    }

    /** Lets a new table's other readers find the partition that Spark writes nulls to. */
    static void addDefaults(Map<String, String> options) {
        refuseOtherLayouts(options);
        options.putIfAbsent(LayoutOptions.DEFAULT_PARTITION_NAME.key(), LayoutOptions.HIVE_NULL_PARTITION);
    }

    private static void refuseOtherLayouts(Map<String, String> options) {
        for (Option<Boolean> layout : List.of(LayoutOptions.MANAGED_PARTITIONS, LayoutOptions.VALUES_ONLY)) {
            if (layout.get(options)) {
                throw TarnException.invalidArgument("Spark's file source cannot follow '" + layout.key()
                        + "'. Remove that or '" + IMPLEMENTATION.key() + "'.");
            }
        }
    }

    /** Spark's file source lets any value be null. */
    @Override
    final RowType shownColumns() {
        return job().schema().columns().withNullableFields();
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(
                TableCapability.BATCH_READ,
                TableCapability.V1_BATCH_WRITE,
                TableCapability.TRUNCATE,
                TableCapability.OVERWRITE_BY_FILTER);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap given) {
        Map<String, String> options = sparkOptions(given);
        options.put("path", directory());
        CaseInsensitiveStringMap all = new CaseInsensitiveStringMap(options);
        return ((SupportsRead) source().getTable(all, SparkTypes.of(shownColumns()))).newScanBuilder(all);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        Map<String, String> options = sparkOptions(info.options());
        InsertableRelation append = (rows, overwrite) -> rows.write()
                .format(format())
                .options(options)
                .partitionBy(job().schema().partitionKeys().toArray(String[]::new))
                .mode(SaveMode.Append)
                .save(directory());
        return new SupportsOverwriteV2() {
            @Override
            public WriteBuilder overwrite(Predicate[] predicates) {
                if (TarnWriteBuilder.asksForDynamicOverwrite(info, isByPath)
                        && TarnWriteBuilder.matchAll(predicates)
                        && !job().schema().partitionKeys().isEmpty()) {
                    throw TarnException.unsupported("Cannot overwrite " + name()
                            + " dynamically. Name the partitions, or remove '" + IMPLEMENTATION.key() + "'.");
                }
                io.tarn.predicate.Predicate partitions = TarnWriteBuilder.partitions(job(), predicates);
                return new WriteBuilder() {
                    @Override
                    public V1Write build() {
                        return () -> (rows, overwrite) ->
                                files().overwriteThrough(partitions, () -> append.insert(rows, false));
                    }
                };
            }

            @Override
            public V1Write build() {
                return () -> append;
            }
        };
    }

    private FormatTable files() {
        return (FormatTable) job().table();
    }

    private String directory() {
        return files().directoryForOthers().toString();
    }

    private String format() {
        return FormatOptions.FORMAT.get(job().schema().options()).toLowerCase(Locale.ROOT);
    }

    private Map<String, String> sparkOptions(CaseInsensitiveStringMap given) {
        refuseOtherLayouts(job().schema().options());
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // Like Tarn's own readers, and unlike Spark's default, a malformed row is an error.
        options.put("mode", "FAILFAST");
        job().schema().options().forEach((key, value) -> options.put(SPARK_NAMES.getOrDefault(key, key), value));
        options.putAll(given);
        options.remove(PlainSchemas.PATH);
        return options;
    }

    private FileDataSourceV2 source() {
        return switch (format()) {
            case "csv" -> new CSVDataSourceV2();
            case "json" -> new JsonDataSourceV2();
            case "orc" -> new OrcDataSourceV2();
            case "parquet" -> new ParquetDataSourceV2();
            case "text" -> new TextDataSourceV2();
            default ->
                throw TarnException.unsupported("Spark has no file source for " + format() + ". Remove '"
                        + IMPLEMENTATION.key() + "' from " + name() + ".");
        };
    }
}
