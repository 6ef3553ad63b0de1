package io.tarn.sql;

import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Name;
import io.tarn.sql.parse.Source;
import io.tarn.sql.parse.Token;
import java.util.ArrayList;
import java.util.List;

/** Builds a query of generated SQL and the user's fragments, which keep their places for errors. */
final class QueryText {
    private final Source source;
    private final List<Token> tokens = new ArrayList<>();
    private final int offset;

    /** Generated SQL is placed at this name. */
    QueryText(Name place) {
        source = place.source();
        offset = place.offset();
    }

    /** The text may hold names in quotes, but no string and no operator of several characters. */
    QueryText add(String generated) {
        Fragment.addGenerated(generated, offset, tokens);
        return this;
    }

    QueryText add(Fragment written) {
        tokens.addAll(written.tokens());
        return this;
    }

    QueryText add(String before, Fragment written, String after) {
        return add(before).add(written).add(after);
    }

    Fragment build() {
        return new Fragment(source, tokens);
    }
}
