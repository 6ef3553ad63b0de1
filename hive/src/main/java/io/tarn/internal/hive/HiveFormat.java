package io.tarn.internal.hive;

import io.tarn.error.TarnException;
import io.tarn.internal.text.TextOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** The file formats that Hive and Tarn both read, with Hive's stock classes for each. */
enum HiveFormat {
    PARQUET(
            "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
            "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
            "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat"),
    ORC(
            "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
            "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
            "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"),
    JSON("org.apache.hive.hcatalog.data.JsonSerDe"),
    CSV("org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"),
    TEXT("org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe");

    private static final String DELIMITER = "field.delim";
    private static final String QUOTED_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
    /** Stands for a quote or an escape character that the files do not have. */
    private static final String NO_CHARACTER = "\0";

    private final String serde;
    private final String input;
    private final String output;

    HiveFormat(String serde) {
        this(
                serde,
                "org.apache.hadoop.mapred.TextInputFormat",
                "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
    }

    HiveFormat(String serde, String input, String output) {
        this.serde = serde;
        this.input = input;
        this.output = output;
    }

    static HiveFormat named(String name) {
        return Stream.of(values())
                .filter(format -> format.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> TarnException.unsupported("Hive cannot describe files in the format '" + name
                        + "'. Use parquet, orc, csv, json or text."));
    }

    /** None where the files alone are not the rows: in a transactional table, or one of Hudi, Iceberg or Delta. */
    static Optional<HiveFormat> of(Table table) {
        Map<String, String> parameters = Objects.requireNonNullElse(table.getParameters(), Map.of());
        String provider = parameters.getOrDefault("spark.sql.sources.provider", "hive");
        if (!table.isSetSd()
                || parameters.containsKey("storage_handler")
                || Boolean.parseBoolean(parameters.get("transactional"))
                || !(table.getSd().isSetLocation() || parameters.containsKey(HiveSettings.LOCATION_PARAMETER))
                || !Set.of("hive", "parquet", "orc").contains(HiveNames.fold(provider))) {
            return Optional.empty();
        }
        return of(table.getSd())
                .map(format -> format == CSV && TEXT.name().equals(parameters.get("table_type")) ? TEXT : format);
    }

    static Optional<HiveFormat> of(StorageDescriptor files) {
        String given =
                files.isSetSerdeInfo() ? String.valueOf(files.getSerdeInfo().getSerializationLib()) : "";
        return Stream.of(values())
                .filter(format -> format.input.equals(files.getInputFormat())
                        && (format.serde.equals(given)
                                || (format == JSON && given.endsWith(".JsonSerDe"))
                                || (format == CSV && given.equals(QUOTED_SERDE))))
                .findFirst();
    }

    void describe(StorageDescriptor files, Map<String, String> options) {
        files.setInputFormat(input);
        files.setOutputFormat(output);
        files.getSerdeInfo().setSerializationLib(serde);
        if (this == CSV) {
            files.getSerdeInfo().setParameters(Map.of(DELIMITER, TextOptions.get(TextOptions.CSV_SEPARATOR, options)));
        }
    }

    /** The options that say how Hive spells the rows of a text table of its own. */
    static Map<String, String> dialectOf(Entry entry) {
        SerDeInfo serde = entry.table().getSd().getSerdeInfo();
        Map<String, String> given = new HashMap<>(Objects.requireNonNullElse(serde.getParameters(), Map.of()));
        given.putAll(entry.parameters());
        String headerLines = given.getOrDefault("skip.header.line.count", "0");
        if (!Set.of("0", "1").contains(headerLines)
                || !given.getOrDefault("skip.footer.line.count", "0").equals("0")) {
            throw TarnException.unsupported("Cannot read " + entry.name()
                    + ": Tarn skips one header line at most, and no footer. Copy its rows with Hive.");
        }
        boolean isQuoted = QUOTED_SERDE.equals(serde.getSerializationLib());
        return Map.of(
                TextOptions.CSV_HEADER.key(), String.valueOf(headerLines.equals("1")),
                TextOptions.CSV_SEPARATOR.key(),
                        isQuoted
                                ? given.getOrDefault("separatorChar", ",")
                                : character(
                                        given.getOrDefault(DELIMITER, given.getOrDefault("serialization.format", "1"))),
                TextOptions.CSV_QUOTE.key(), isQuoted ? given.getOrDefault("quoteChar", "\"") : NO_CHARACTER,
                TextOptions.CSV_ESCAPE.key(),
                        isQuoted
                                ? given.getOrDefault("escapeChar", "\\")
                                : given.getOrDefault("escape.delim", NO_CHARACTER),
                TextOptions.CSV_NULL.key(), isQuoted ? "" : given.getOrDefault("serialization.null.format", "\\N"));
    }

    /** Hive takes a number for the character with that code. */
    private static String character(String given) {
        return given.matches("\\d{1,3}") ? Character.toString(Integer.parseInt(given)) : given;
    }
}
