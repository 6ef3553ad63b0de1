package io.tarn.internal.datafile;

import io.tarn.error.TarnException;
import io.tarn.internal.avro.AvroFormat;
import io.tarn.internal.csv.CsvFormat;
import io.tarn.internal.format.FileFormat;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.jsonrows.JsonFormat;
import io.tarn.internal.mosaic.MosaicFormat;
import io.tarn.internal.options.Option;
import io.tarn.internal.parquet.ParquetFormat;
import io.tarn.internal.text.TextFormat;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the format that a file's extension or an option names. A format's classes load when it is first named. */
public final class FileFormats {
    private static final Map<String, FileFormat> INSTALLED = new ConcurrentHashMap<>();

    private FileFormats() {}

    public static FileFormat named(String name) {
        return find(name)
                .orElseThrow(() -> TarnException.unsupported(
                        name.strip().equalsIgnoreCase("orc")
                                ? "The file format 'orc' needs the module io.tarn:tarn-orc. Add it to the class path."
                                : "Tarn does not support the file format '" + name
                                        + "' for this kind of table. Use parquet, orc or avro."));
    }

    /** The format of a format table with these options. Only such tables keep their rows as text or in Mosaic. */
    public static FileFormat ofFormatTable(Map<String, String> options) {
        String name = FormatOptions.FORMAT.get(options).strip().toLowerCase(Locale.ROOT);
        return switch (name) {
            case "csv" -> new CsvFormat(options);
            case "json" -> new JsonFormat(options);
            case "text" -> new TextFormat(options);
            case "mosaic" -> MosaicFormat.INSTANCE;
            default -> named(name).configured(options);
        };
    }

    /** A data file's format follows from its extension, whatever the table's options say now. */
    public static FileFormat of(Location file) {
        try {
            return named(file.name().substring(file.name().lastIndexOf('.') + 1));
        } catch (TarnException e) {
            throw e.at("Cannot read " + file);
        }
    }

    /** Refuses formats and codecs among the options just given, and columns, with which no file could be written. */
    public static void check(Map<String, String> given, TableSchema schema) {
        if (FormatOptions.ALL.stream().anyMatch(option -> given.containsKey(option.key()))) {
            for (FileStyle style :
                    List.of(FileStyle.ofData(schema.options()), FileStyle.ofChangelog(schema.options()))) {
                style.format().checkOptions(style.options());
            }
        }
        for (Option<String> option : List.of(FormatOptions.FORMAT, FormatOptions.CHANGELOG_FORMAT)) {
            option.find(schema.options())
                    .flatMap(FileFormats::find)
                    .ifPresent(format -> format.checkColumns(schema.columns()));
        }
    }

    /** Makes a new ORC table's local-zoned timestamps mean the same in every time zone, to Paimon too. */
    public static TableSchema withSafeDefaults(TableSchema schema) {
        String legacy = FormatOptions.ORC_LEGACY_ZONED.key();
        boolean isOrc = FormatOptions.FORMAT.get(schema.options()).strip().equalsIgnoreCase("orc");
        return isOrc && !schema.options().containsKey(legacy) ? schema.withOptions(Map.of(legacy, "false")) : schema;
    }

    private static Optional<FileFormat> find(String spelled) {
        String name = spelled.strip().toLowerCase(Locale.ROOT);
        return Optional.ofNullable(
                switch (name) {
                    case "parquet" -> ParquetFormat.INSTANCE;
                    case "avro" -> AvroFormat.INSTANCE;
                    default -> INSTALLED.computeIfAbsent(name, FileFormats::findService);
                });
    }

    private static @Nullable FileFormat findService(String name) {
        for (FileFormat format : ServiceLoader.load(FileFormat.class, FileFormat.class.getClassLoader())) {
            if (format.name().equals(name)) {
                return format;
            }
        }
        return null;
    }
}
