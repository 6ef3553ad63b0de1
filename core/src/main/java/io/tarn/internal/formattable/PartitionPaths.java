package io.tarn.internal.formattable;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.error.TarnException;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.cast.PaimonText;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.layout.PartitionNames;
import io.tarn.internal.textform.TextForm;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a partition's values into texts and directories, and back. It writes dates as dates, and reads Paimon's numbers too. */
final class PartitionPaths {
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,9}");

    private final Location root;
    private final RowType type;
    private final String nullText;
    private final boolean valuesOnly;

    PartitionPaths(Location root, TableSchema schema) {
        this.root = root;
        type = schema.partitionType();
        nullText = LayoutOptions.DEFAULT_PARTITION_NAME.get(schema.options());
        valuesOnly = LayoutOptions.VALUES_ONLY.get(schema.options());
        checkKeys(type);
    }

    static void checkKeys(RowType keys) {
        for (Field key : keys.fields()) {
            if (key.type().kind().isBinary() || key.type().kind() == TypeKind.TIMESTAMP_LTZ) {
                throw TarnException.unsupported("A format table cannot be partitioned by " + key
                        + ": writers spell such values differently. Use text, a number, a date or a timestamp.");
            }
        }
    }

    static boolean isHidden(String name) {
        return name.startsWith("_") || name.startsWith(".");
    }

    /** Refuses a text that would be read back as null. */
    List<String> texts(BinaryRow values) {
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < type.size(); i++) {
            Object value = BinaryRow.toBatch(type, List.of(values)).row(0).get(i);
            String text = value == null ? nullText : PaimonText.format((ScalarType) type.typeAt(i), value);
            if (value != null && (text.isEmpty() || text.equals(nullText))) {
                throw TarnException.invalidData(
                        "The partition column " + type.field(i).name() + " cannot be '" + text
                                + "': a directory could not tell that from NULL. Write NULL, or another value.");
            }
            texts.add(text);
        }
        return texts;
    }

    Location directory(List<String> texts) {
        Location directory = root;
        for (int i = 0; i < texts.size(); i++) {
            String name = PartitionNames.directory(List.of(type.field(i).name()), List.of(texts.get(i)));
            directory = directory.child(valuesOnly ? bare(name.substring(name.indexOf('=') + 1), texts.get(i)) : name);
        }
        return directory;
    }

    /** Escapes a first character that would hide the directory. */
    private String bare(String escaped, String text) {
        return isHidden(text) && !text.equals(nullText)
                ? (text.startsWith("_") ? "%5F" : "%2E") + escaped.substring(1)
                : escaped;
    }

    /** The text that a directory's name gives a key; none if it is no partition's. */
    Optional<String> textIn(String name, int key) {
        if (valuesOnly) {
            return isHidden(name) && !name.equals(nullText)
                    ? Optional.empty()
                    : Optional.of(PartitionNames.unescape(name));
        }
        int equals = name.indexOf('=');
        return equals > 0
                        && PartitionNames.unescape(name.substring(0, equals))
                                .equalsIgnoreCase(type.field(key).name())
                ? Optional.of(PartitionNames.unescape(name.substring(equals + 1)))
                : Optional.empty();
    }

    /** Whether a listing of the table would take a directory for some partition's. */
    boolean isLikeUsual(Location directory) {
        Location above = directory;
        for (int key = type.size() - 1; key >= 0; key--) {
            if (!above.path().startsWith(root.path())
                    || above.equals(root)
                    || textIn(above.name(), key).isEmpty()) {
                return false;
            }
            above = above.parent();
        }
        return above.equals(root);
    }

    BinaryRow values(List<String> texts) {
        return BinaryRow.of(type, parse(texts).columns(), 0);
    }

    /** The values of the first keys, as one row. */
    Batch parse(List<String> texts) {
        RowType keys = RowType.of(type.fields().subList(0, texts.size()));
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            values.add(parse(keys.field(i), texts.get(i), "The partition " + directory(texts)));
        }
        return new BatchBuilder(keys).addRow(RowKind.INSERT, values).build();
    }

    private @Nullable Object parse(Field key, String text, String place) {
        TypeKind kind = key.type().kind();
        boolean isOthersNull = text.equals(LayoutOptions.HIVE_NULL_PARTITION)
                || text.equals(LayoutOptions.DEFAULT_PARTITION_NAME.defaultText());
        if (text.equals(nullText) || (isOthersNull && !kind.isText())) {
            return null;
        }
        if (kind.isText()) {
            return text;
        }
        if (NUMBER.matcher(text).matches()) {
            long number = Long.parseLong(text);
            if (kind == TypeKind.DATE && Math.abs(number) <= LAST_DAY) {
                return LocalDate.ofEpochDay(number);
            }
            if (kind == TypeKind.TIME && number >= 0 && number < TimeUnit.DAYS.toMillis(1)) {
                return java.time.LocalTime.ofNanoOfDay(TimeUnit.MILLISECONDS.toNanos(number));
            }
        }
        return TextForm.parse(place, key.type(), text);
    }
}
