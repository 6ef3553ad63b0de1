package io.tarn.internal.cast;

import static java.util.Objects.requireNonNull;

import io.tarn.data.BytesBuilder;
import io.tarn.data.ListBuilder;
import io.tarn.data.RowBuilder;
import io.tarn.data.VectorBuilder;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value from JSON: an ARRAY from an array; a MAP, MULTISET or ROW from an object; a scalar from its text. Text
 * also takes an array or object, as its JSON. Not thread-safe.
 */
public final class JsonValueParser implements TextParser {
    /** What becomes of JSON that does not match its type. */
    public enum Misfits {
        /** Each is a fault. A name matches in any letter case. */
        REFUSED,
        /** Members that the type does not name are passed over. */
        UNKNOWN_NAMES_IGNORED,
        /** Besides, a value that does not fit is NULL. */
        IGNORED
    }

    private static final int MAX_KEYS_COMPARED_BY_HASH = 32;

    private final DataType type;
    private final JsonTokens json;
    private final Misfits misfits;
    private final boolean isText;
    private final boolean isView;
    private final JsonValueParser[] children;
    private final @Nullable TextParser scalar;
    private final @Nullable JsonMembers members;
    private final @Nullable DistinctKeys distinctKeys;
    private final int[] keyHashes;

    /** For JSON that may be changed and that outlives the values, since text stays a view of it. */
    public JsonValueParser(DataType type, JsonTokens json, Spelling spelling, Misfits misfits) {
        this(type, json, spelling, misfits, true);
    }

    private JsonValueParser(DataType type, JsonTokens json, Spelling spelling, Misfits misfits, boolean viewsText) {
        boolean keyed = type.kind() == TypeKind.MAP || type.kind() == TypeKind.MULTISET;
        this.type = type;
        this.json = json;
        this.misfits = misfits;
        this.isText = type.kind().isText();
        this.isView = viewsText && type.withNullable(true).equals(DataTypes.STRING);
        this.children = (keyed ? type.children().get(0) : type)
                .children().stream()
                        .map(child -> new JsonValueParser(child, json, spelling, misfits, viewsText))
                        .toArray(JsonValueParser[]::new);
        this.scalar = type instanceof ScalarType leaf ? ScalarParsers.of(leaf, spelling) : null;
        this.members = type instanceof RowType row ? new JsonMembers(row, misfits == Misfits.REFUSED) : null;
        this.distinctKeys = keyed ? new DistinctKeys(type) : null;
        this.keyHashes = new int[keyed ? MAX_KEYS_COMPARED_BY_HASH : 0];
    }

    static TextParser ofText(DataType type, Spelling spelling) {
        return new JsonValueParser(type, new JsonTokens(), spelling, Misfits.REFUSED, false);
    }

    @Override
    public boolean add(byte[] text, int start, int end, VectorBuilder values) {
        json.reset(text, start, end);
        try {
            addValue(values);
            return json.peek() == JsonTokens.END;
        } catch (JsonFault malformed) {
            return false;
        }
    }

    /** Adds the object at the tokens' position to the fields of a ROW. */
    public void addFields(RowBuilder rows) {
        JsonMembers names = requireNonNull(members);
        int filled = 0;
        for (boolean more = json.enter('{', '}'); more; more = json.hasNext('}')) {
            int index = names.next(json);
            VectorBuilder field = index < 0 ? null : rows.field(index);
            if (field != null && field.size() == rows.size()) {
                addField(index, field);
                filled++;
            } else {
                skipMember(index);
            }
        }
        names.endObject();
        for (int i = 0; filled < children.length && i < children.length; i++) {
            if (rows.field(i).size() == rows.size()) {
                if (!children[i].type.nullable()) {
                    throw missing().within(((RowType) type).field(i).name());
                }
                rows.field(i).addNull();
            }
        }
        rows.endRow();
    }

    private void addField(int index, VectorBuilder values) {
        try {
            children[index].addValue(values);
        } catch (JsonFault e) {
            throw e.within(((RowType) type).field(index).name());
        }
    }

    private void skipMember(int index) {
        if (index < 0 && misfits == Misfits.REFUSED) {
            throw new JsonFault(
                    json.position(),
                    "there is no column " + TextForm.quote(json.data(), json.start(), json.end())
                            + ". To add it, load with --merge-schema.");
        }
        if (index >= 0 && misfits != Misfits.IGNORED) {
            throw repeated().within(((RowType) type).field(index).name());
        }
        json.skipValue();
    }

    private void addValue(VectorBuilder values) {
        if (scalar != null && json.plainString()) {
            addScalar(values);
        } else {
            addValueOfAnyKind(values);
        }
    }

    private void addValueOfAnyKind(VectorBuilder values) {
        int first = json.peek();
        if (scalar != null && first != 'n' && first != '{' && first != '[') {
            json.scalar();
            addScalar(values);
        } else if (json.skipNull()) {
            addNull(values);
        } else if (first == '[' && type.kind() == TypeKind.ARRAY) {
            addElements((ListBuilder) values);
        } else if (first == '{' && members != null) {
            addFields((RowBuilder) values);
        } else if (first == '{' && distinctKeys != null) {
            addEntries((ListBuilder) values, distinctKeys);
        } else {
            json.skipValue();
            if (isText) {
                addScalar(values);
            } else {
                addMisfit(values);
            }
        }
    }

    private void addScalar(VectorBuilder values) {
        if (isView) {
            addView(values);
        } else if (!requireNonNull(scalar).add(json.data(), json.start(), json.end(), values)) {
            addMisfit(values);
        }
    }

    private void addView(VectorBuilder values) {
        json.settle();
        ((BytesBuilder) values).addView(json.data(), json.start(), json.end() - json.start());
    }

    private void addMisfit(VectorBuilder values) {
        if (misfits != Misfits.IGNORED) {
            throw misfit();
        }
        addNull(values);
    }

    private void addNull(VectorBuilder values) {
        if (!type.nullable()) {
            throw missing();
        }
        values.addNull();
    }

    private void addElements(ListBuilder lists) {
        for (boolean more = json.enter('[', ']'); more; more = json.hasNext(']')) {
            children[0].addValue(lists.elements());
        }
        lists.endRow();
    }

    private void addEntries(ListBuilder maps, DistinctKeys keys) {
        RowBuilder entries = (RowBuilder) maps.elements();
        int first = entries.size();
        boolean mayRepeat = false;
        for (boolean more = json.enter('{', '}'); more; more = json.hasNext('}')) {
            json.name();
            mayRepeat = mayRepeat || !children[0].isText || !isNewKey(entries.size() - first);
            if (children[0].addKey(entries.field(0))) {
                children[1].addValue(entries.field(1));
                entries.endRow();
            } else if (misfits == Misfits.IGNORED && children[0].scalar != null) {
                json.skipValue();
            } else {
                throw children[0].misfit();
            }
        }
        maps.endRow();
        if (mayRepeat
                && keys.findRepeat(entries.field(0).build(), first, entries.size())
                        .isPresent()) {
            throw repeated();
        }
    }

    private boolean addKey(VectorBuilder keys) {
        if (isView) {
            addView(keys);
            return true;
        }
        TextParser parser = scalar != null ? scalar : ofText(type, Spelling.PLAIN);
        return parser.add(json.data(), json.start(), json.end(), keys);
    }

    /** False also where that is not certain. */
    private boolean isNewKey(int earlier) {
        if (earlier >= keyHashes.length) {
            return false;
        }
        int hash = 0;
        byte[] key = json.data();
        for (int i = json.start(); i < json.end(); i++) {
            hash = 31 * hash + key[i];
        }
        keyHashes[earlier] = hash;
        int same = 0;
        while (keyHashes[same] != hash) {
            same++;
        }
        return same == earlier;
    }

    private JsonFault misfit() {
        return new JsonFault(json.position(), TextForm.misfit(type, json.data(), json.start(), json.end()));
    }

    private JsonFault missing() {
        return new JsonFault(
                json.position(),
                "the value is missing, but it is part of the primary key or declared NOT NULL. Supply one.");
    }

    private JsonFault repeated() {
        return new JsonFault(json.position(), "an object has the same name twice. Remove one.");
    }
}
