package io.tarn.internal.textform;

import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** Maps or multisets, each from an object. */
final class JsonMaps extends JsonArrays {
    private static final int MAX_KEYS_COMPARED_BY_HASH = 32;

    private final JsonCells keys;
    private final JsonColumn values;
    private final DistinctKeys distinctKeys;
    private final long[] keyHashes = new long[MAX_KEYS_COMPARED_BY_HASH];
    private final List<Doubt> doubts = new ArrayList<>();

    /** A row whose keys must be compared once they are parsed. */
    private record Doubt(int row, int position) {}

    JsonMaps(DataType type, JsonReading reading) {
        this(type, of(type.children().get(0).children().get(1), reading), reading);
    }

    private JsonMaps(DataType type, JsonColumn values, JsonReading reading) {
        super(type, values, reading);
        DataType key = DistinctKeys.keyType(type);
        this.keys = new JsonCells(key, key instanceof ScalarType ? reading.parserOf(key) : TextParser.of(key), reading);
        this.values = values;
        this.distinctKeys = new DistinctKeys(type);
    }

    @Override
    boolean addIfOfKind(int first) {
        if (first != '{') {
            return false;
        }
        int firstEntry = keys.size;
        boolean mayRepeat = false;
        for (boolean more = json.enter('{', '}'); more; more = json.hasNext('}')) {
            json.name();
            if (misfits == JsonMisfits.IGNORED && !keys.fitsCurrentText()) {
                json.skipValue();
            } else {
                mayRepeat = mayRepeat || !keys.type.kind().isText() || !isNewKey(keys.size - firstEntry);
                keys.addCurrentText();
                values.add();
            }
        }
        if (mayRepeat) {
            doubts.add(new Doubt(size, json.position()));
        }
        endList();
        size++;
        return true;
    }

    /** False also where that is not certain. */
    private boolean isNewKey(int earlier) {
        int length = json.end() - json.start();
        if (earlier >= keyHashes.length || length == 0) {
            return false;
        }
        long head = ByteSearch.wordAt(json.data(), json.start());
        long hash = length <= Long.BYTES
                ? head << (-length * Byte.SIZE)
                : 31 * head + ByteSearch.wordAt(json.data(), json.end() - Long.BYTES);
        keyHashes[earlier] = hash;
        int same = 0;
        while (keyHashes[same] != hash) {
            same++;
        }
        return same == earlier;
    }

    @Override
    Vector buildElements() {
        return new RowVector(keys.size, List.of(keys.build(), values.build()), null);
    }

    @Override
    ListVector build() {
        ListVector maps = super.build();
        Vector parsedKeys = ((RowVector) maps.elements()).field(0);
        for (Doubt doubt : doubts) {
            if (distinctKeys
                    .findRepeat(parsedKeys, maps.offsets()[doubt.row], maps.offsets()[doubt.row + 1])
                    .isPresent()) {
                throw repeated(doubt.position);
            }
        }
        return maps;
    }

    @Override
    void clear() {
        super.clear();
        keys.clear();
        doubts.clear();
    }
}
