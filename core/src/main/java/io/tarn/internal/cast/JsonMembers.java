package io.tarn.internal.cast;

import io.tarn.types.RowType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the fields that the members of objects name. It expects each object to be spelled like the one before. */
final class JsonMembers {
    private static final int MAX_REMEMBERED = 10_000;
    private static final int MAX_REMEMBERED_BYTES = 256;

    private final RowType type;
    private final boolean anyCase;
    private final Map<String, Member> known = new HashMap<>();
    private final Member start = new Member(new byte[0], -1);
    private Member latest = start;

    private static final class Member {
        /** The name in quotes, and the colon. */
        final long[] words;

        final int length;

        final int field;

        @Nullable
        Member successor;

        Member(byte[] spelled, int field) {
            this.words = new long[(spelled.length + Long.BYTES - 1) / Long.BYTES];
            Arrays.setAll(words, i -> ByteSearch.wordAt(spelled, i * Long.BYTES));
            this.length = spelled.length;
            this.field = field;
        }
    }

    JsonMembers(RowType type, boolean anyCase) {
        this.type = type;
        this.anyCase = anyCase;
    }

    /** Passes a name and gives its field, or -1. If names match in any case, an unknown one is the current text. */
    int next(JsonTokens json) {
        Member expected = latest.successor;
        json.peek();
        if (expected == null || !json.skip(expected.words, expected.length)) {
            return lookUp(json);
        }
        latest = expected;
        return expected.field;
    }

    void endObject() {
        latest = start;
    }

    private int lookUp(JsonTokens json) {
        json.name();
        String name = json.text();
        Member member = known.get(name);
        if (member == null) {
            int field = anyCase ? ColumnMatch.find(type, name) : type.find(name);
            if ((field < 0 && anyCase) || known.size() == MAX_REMEMBERED || name.length() > MAX_REMEMBERED_BYTES) {
                return field;
            }
            member = new Member(JsonFormatter.memberStart(name), field);
            known.put(name, member);
        }
        latest.successor = member;
        latest = member;
        return member.field;
    }
}
