package io.tarn.internal.schema;

import io.tarn.types.ArrayType;
import io.tarn.types.DataType;
import io.tarn.types.MapType;
import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The options that name columns or nested fields, in their keys or values. */
public final class ColumnReferences {
    private static final String FIELDS = "fields.";
    private static final Set<String> LISTING_COLUMNS = Set.of(
            "bucket-key",
            "sequence.field",
            "rowkind.field",
            "partial-update.remove-record-on-sequence-group",
            "changelog-producer.row-deduplicate-ignore-fields",
            "record-level.time-field",
            "sink.clustering.by-columns");
    private static final Set<String> LISTING_MEMBERS = Set.of("nested-key", "nested-sequence-field", "ts-field");

    private final RowType before;
    private final RowType after;
    private boolean namesDropped;

    private ColumnReferences(RowType before, RowType after) {
        this.before = before;
        this.after = after;
    }

    /** The options with the names that their fields have {@code after}. Those that name a dropped field are left out. */
    public static Map<String, String> follow(Map<String, String> options, RowType before, RowType after) {
        Map<String, String> followed = new LinkedHashMap<>();
        options.forEach((key, value) -> {
            ColumnReferences references = new ColumnReferences(before, after);
            Map.Entry<String, String> option = references.follow(key, value);
            if (!references.namesDropped) {
                followed.put(option.getKey(), option.getValue());
            }
        });
        return followed;
    }

    /** The keys of the options that name a field which is gone {@code after}. */
    static List<String> namingDropped(Map<String, String> options, RowType before, RowType after) {
        return options.entrySet().stream()
                .filter(option -> follow(Map.ofEntries(option), before, after).isEmpty())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The columns in a key of the form {@code fields.<columns>.<name>}; empty for any other key. */
    public static String columnsIn(String key, RowType columns) {
        // A column's name may hold dots itself.
        for (int end = key.lastIndexOf('.'); key.startsWith(FIELDS) && end > FIELDS.length(); ) {
            String listed = key.substring(FIELDS.length(), end);
            if (Arrays.stream(listed.split(",", -1)).allMatch(name -> columns.find(name.strip()) >= 0)) {
                return listed;
            }
            end = key.lastIndexOf('.', end - 1);
        }
        return "";
    }

    private Map.Entry<String, String> follow(String key, String value) {
        String owner = columnsIn(key, before);
        if (owner.isEmpty()) {
            boolean lists = LISTING_COLUMNS.contains(key)
                    || key.equals("clustering.columns")
                    || (key.endsWith(".columns") && (key.startsWith("file-index.") || key.startsWith("pk-")));
            return Map.entry(followIndexSetting(key), lists ? rename(value, before, after) : value);
        }
        String name = key.substring(FIELDS.length() + owner.length() + 1);
        String newOwner = rename(owner, before, after);
        String newValue = value;
        if (name.equals("sequence-group")) {
            newValue = rename(value, before, after);
        } else if (LISTING_MEMBERS.contains(name)) {
            newValue = rename(value, members(before, owner), members(after, newOwner));
        }
        return Map.entry(FIELDS + newOwner + "." + name, newValue);
    }

    /** Follows {@code file-index.<kind>.<column>.<setting>}. */
    private String followIndexSetting(String key) {
        String[] parts = key.split("\\.", -1);
        if (parts.length == 4 && parts[0].equals("file-index")) {
            parts[2] = rename(parts[2], before, after);
        }
        return String.join(".", parts);
    }

    private String rename(String commaSeparated, RowType from, RowType to) {
        StringJoiner renamed = new StringJoiner(",");
        for (String listed : commaSeparated.split(",", -1)) {
            // An index may be on one key of a map, as in m[key].
            String name = from.find(listed.strip()) >= 0 ? listed.strip() : listed.split("\\[", -1)[0].strip();
            int index = from.find(name);
            int newIndex = index < 0 ? -1 : to.findId(from.field(index).id());
            namesDropped |= index >= 0 && newIndex < 0;
            int start = listed.indexOf(name);
            renamed.add(
                    newIndex < 0
                            ? listed
                            : listed.substring(0, start)
                                    + to.field(newIndex).name()
                                    + listed.substring(start + name.length()));
        }
        return renamed.toString();
    }

    /** The fields of the rows in an array or among a map's values. */
    private static RowType members(RowType columns, String column) {
        DataType type = columns.find(column) < 0 ? columns : columns.typeAt(columns.find(column));
        DataType inner =
                type instanceof ArrayType array ? array.element() : type instanceof MapType map ? map.value() : null;
        return inner instanceof RowType row ? row : RowType.of();
    }
}
