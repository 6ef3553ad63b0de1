package io.tarn.internal.formattable;

import io.tarn.error.TarnException;
import io.tarn.internal.csv.CsvFormat;
import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.parquet.write.ParquetOptions;
import io.tarn.internal.text.TextOptions;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What the files of a format table are like: they hold the columns that are no partition keys. */
public record TableFiles(RowType columns, FileFormat format, Map<String, String> options) {
    private static final List<String> FORMATS = List.of("parquet", "orc", "csv", "json", "text", "mosaic");

    static TableFiles of(TableSchema schema) {
        String name = FormatOptions.FORMAT.get(schema.options()).strip().toLowerCase(Locale.ROOT);
        if (!FORMATS.contains(name)) {
            throw TarnException.unsupported("A format table cannot have the 'file.format' '" + name + "'. Use one of "
                    + String.join(", ", FORMATS) + ".");
        }
        Map<String, String> options = new HashMap<>(schema.options());
        // Any tool may read the files, and not all know the delta encodings.
        options.putIfAbsent(ParquetOptions.ENCODING.key(), "plain");
        Stream.of("format-table.file.compression", "compression")
                .map(schema.options()::get)
                .filter(Objects::nonNull)
                .forEach(codec -> options.putIfAbsent(FormatOptions.COMPRESSION.key(), codec));
        if (name.equals("parquet")) {
            options.putIfAbsent(FormatOptions.COMPRESSION.key(), "snappy");
        }
        RowType columns = RowType.of(schema.columns().fields().stream()
                .filter(column -> !schema.partitionKeys().contains(column.name()))
                .toList());
        return new TableFiles(columns, FileFormats.ofFormatTable(options), options);
    }

    /** Refuses a schema under which older files, which lack its last column, would be malformed. */
    public static void checkShortRows(TableName name, TableSchema schema) {
        if (of(schema).format instanceof CsvFormat
                && TextOptions.get(TextOptions.CSV_MODE, schema.options()) != TextOptions.CsvMode.PERMISSIVE) {
            throw TarnException.unsupported(
                    "Cannot add a column to " + name
                            + ": the rows in its CSV files would be a field short. Copy them to a new table, or set 'csv.mode' to 'permissive'.");
        }
    }

    /** Refuses a schema with which no file could be written. */
    public static void check(TableSchema schema) {
        TableFiles files = of(schema);
        if (files.columns.size() == 0) {
            throw TarnException.invalidArgument("A format table needs a column that is no partition key. Add one.");
        }
        files.format.checkOptions(files.options);
        files.format.checkColumns(files.columns);
        PartitionPaths.checkKeys(schema.partitionType());
    }
}
