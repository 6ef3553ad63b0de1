package io.tarn.internal.textform;

import io.tarn.data.BytesVector;
import io.tarn.data.RowVector;
import io.tarn.data.Vector;
import io.tarn.internal.words.ColumnMatch;
import io.tarn.types.RowType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows, each from an object. It expects an object's names to be spelled and ordered as in the one before. */
final class JsonObjects extends JsonColumn {
    private static final int MAX_REMEMBERED = 10_000;
    private static final int MAX_REMEMBERED_BYTES = 256;

    private final RowType rowType;
    private final JsonColumn[] fields;
    private final Map<String, JsonMember> known = new HashMap<>();
    private final JsonMember start = new JsonMember(-1, null);
    private JsonMember latest = start;
    private int filled;

    JsonObjects(RowType type, JsonReading reading) {
        super(type, reading);
        this.rowType = type;
        this.fields = type.fields().stream()
                .map(field -> of(field.type(), reading.within(field.name())))
                .toArray(JsonColumn[]::new);
    }

    @Override
    boolean addIfOfKind(int first) {
        if (first == '{') {
            addObject();
        }
        return first == '{';
    }

    void addObject() {
        latest = start;
        filled = 0;
        boolean more = json.enter('{', '}');
        while (more) {
            if (!addExpectedScalars()) {
                addMember(nextMember());
            }
            more = json.hasNext('}');
        }
        for (int i = 0; filled < fields.length && i < fields.length; i++) {
            if (fields[i].size == size) {
                try {
                    fields[i].addMissing();
                } catch (JsonFault e) {
                    throw e.within(rowType.field(i).name());
                }
            }
        }
        size++;
    }

    /**
     * Adds members for as long as they have the expected name, and a plain string or null. Most time is spent here.
     *
     * @return whether there were any; the tokens are then just after a value
     */
    private boolean addExpectedScalars() {
        byte[] text = json.source();
        int limit = Math.min(json.limit(), text.length - JsonMember.COMPARED_BYTES);
        int position = json.position();
        int row = size;
        int count = 0;
        JsonMember member = latest;
        while (position < limit) {
            JsonMember next = member.successor;
            JsonCells cells = next == null ? null : next.cells;
            if (next == null || cells == null || !cells.canPut(row) || !next.isAt(text, position)) {
                break;
            }
            int value = position + next.length();
            if (value >= limit) {
                break;
            }
            long head = ByteSearch.wholeWordAt(text, value);
            int last;
            long span = 0;
            if ((byte) head == '"') {
                // A bit makes a letter of the opening quote.
                int passed = ByteSearch.beforeJsonSyntax(head | 0x40, ByteSearch.wholeWordAt(text, value + Long.BYTES));
                last = passed < ByteSearch.PAIR_BYTES
                        ? value + passed
                        : ByteSearch.findLaterJsonSyntax(text, value + passed, limit);
                if (last >= limit || text[last] != '"') {
                    break;
                }
                span = BytesVector.span(value + 1, last - value - 1);
            } else if ((int) head == JsonTokens.NULL && value + JsonTokens.NULL_LENGTH <= limit && cells.admitNull()) {
                last = value + JsonTokens.NULL_LENGTH - 1;
            } else {
                break;
            }
            cells.put(row, span);
            member = next;
            count++;
            position = last + 2;
            if (text[last + 1] != ',') {
                break;
            }
        }
        if (count > 0) {
            json.moveTo(position - 1);
            latest = member;
            filled += count;
        }
        return count > 0;
    }

    /** Passes a name and gives its field, or -1. */
    private int nextMember() {
        JsonMember expected = latest.successor;
        int position = json.position();
        if (expected == null
                || json.limit() - position < expected.length()
                || json.source().length - position < JsonMember.COMPARED_BYTES
                || !expected.isAt(json.source(), position)) {
            return lookUp();
        }
        json.moveTo(position + expected.length());
        latest = expected;
        return expected.field;
    }

    private int lookUp() {
        int from = json.position();
        json.name();
        String name = json.text();
        JsonMember member = known.get(name);
        if (member == null) {
            int field = find(name);
            member = new JsonMember(field, field >= 0 && fields[field] instanceof JsonCells cells ? cells : null);
        }
        json.peek();
        if (json.position() - from <= MAX_REMEMBERED_BYTES && known.size() < MAX_REMEMBERED) {
            known.putIfAbsent(name, member);
            member.spell(json.source(), from, json.position());
            latest.successor = member;
            latest = member;
        }
        return member.field;
    }

    private int find(String name) {
        if (misfits != JsonMisfits.REFUSED) {
            return rowType.find(name);
        }
        int field = ColumnMatch.find(rowType, name);
        if (field < 0) {
            throw new JsonFault(
                    json.position(),
                    "there is no column " + TextForm.quote(json.data(), json.start(), json.end())
                            + ". To add it, load with --merge-schema.");
        }
        return field;
    }

    private void addMember(int index) {
        if (index < 0 || (fields[index].size > size && misfits == JsonMisfits.IGNORED)) {
            json.skipValue();
            return;
        }
        try {
            if (fields[index].size > size) {
                throw repeated(json.position());
            }
            fields[index].add();
            filled++;
        } catch (JsonFault e) {
            throw e.within(rowType.field(index).name());
        }
    }

    @Override
    void addNull() {
        super.addNull();
        for (JsonColumn field : fields) {
            field.addNull();
        }
    }

    @Override
    RowVector build() {
        Vector[] built = new Vector[fields.length];
        for (int i = 0; i < fields.length; i++) {
            try {
                built[i] = fields[i].build();
            } catch (JsonFault e) {
                throw e.within(rowType.field(i).name());
            }
        }
        return new RowVector(size, List.of(built), nulls());
    }

    @Override
    void clear() {
        super.clear();
        for (JsonColumn field : fields) {
            field.clear();
        }
    }
}
