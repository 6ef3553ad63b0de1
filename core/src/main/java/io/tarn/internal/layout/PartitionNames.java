package io.tarn.internal.layout;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.cast.PaimonText;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells partition values as Paimon does in directory names. */
public final class PartitionNames {
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final String ESCAPED = "\"#%'*/:=?[\\]^{}\u007F";

    private final RowType type;
    private final String defaultName;
    private final boolean legacy;

    PartitionNames(TableSchema schema) {
        type = schema.partitionType();
        defaultName = LayoutOptions.DEFAULT_PARTITION_NAME.get(schema.options());
        legacy = LayoutOptions.LEGACY_PARTITION_NAMES.get(schema.options());
    }

    /** The relative path of a partition, with a slash after each key. */
    String directory(BinaryRow partition) {
        return directory(type.names(), texts(partition));
    }

    /** The relative path for keys and the texts of their values, with a slash after each key. */
    public static String directory(List<String> keys, List<String> texts) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < keys.size(); i++) {
            escape(keys.get(i), path);
            path.append('=');
            escape(texts.get(i), path);
            path.append('/');
        }
        return path.toString();
    }

    List<String> texts(BinaryRow partition) {
        List<String> texts = new ArrayList<>();
        List<@Nullable Object> values = valuesOf(partition);
        for (int i = 0; i < type.size(); i++) {
            Object value = values.get(i);
            String text = value == null
                    ? ""
                    : legacy ? legacyText(value) : PaimonText.format((ScalarType) type.typeAt(i), value);
            texts.add(text.isBlank() ? defaultName : text);
        }
        return texts;
    }

    Map<String, String> spec(BinaryRow partition) {
        return spec(type.names(), texts(partition));
    }

    /** The texts by their keys, in order. */
    public static Map<String, String> spec(List<String> keys, List<String> texts) {
        Map<String, String> spec = new LinkedHashMap<>();
        for (int i = 0; i < texts.size(); i++) {
            spec.put(keys.get(i), texts.get(i));
        }
        return spec;
    }

    String describe(BinaryRow partition) {
        StringJoiner pairs = new StringJoiner(", ");
        List<@Nullable Object> values = valuesOf(partition);
        for (int i = 0; i < type.size(); i++) {
            Object value = values.get(i);
            pairs.add(type.field(i).name() + "="
                    + (value == null ? "NULL" : PaimonText.format((ScalarType) type.typeAt(i), value)));
        }
        return pairs.toString();
    }

    private List<@Nullable Object> valuesOf(BinaryRow partition) {
        return type.size() == 0
                ? List.of()
                : BinaryRow.toBatch(type, List.of(partition)).row(0);
    }

    /** A value as it is stored: a date or time is a number. */
    public static String legacyText(Object value) {
        if (value instanceof LocalDate date) {
            return String.valueOf(date.toEpochDay());
        }
        if (value instanceof LocalTime time) {
            return String.valueOf(time.toNanoOfDay() / 1_000_000);
        }
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, ZoneOffset.UTC).toString();
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    /** Undoes the escaping. A percent sign that starts no escape stays. */
    public static String unescape(String name) {
        return name.indexOf('%') < 0
                ? name
                : ESCAPE.matcher(name)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
    }

    /** Hive's escaping, which unlike a URL's leaves spaces, plus signs and all beyond ASCII. */
    private static void escape(String text, StringBuilder target) {
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if ((next > 0 && next < ' ') || ESCAPED.indexOf(next) >= 0) {
                target.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
            } else {
                target.append(next);
            }
        }
    }
}
