package io.tarn.sql.parse;

import io.tarn.error.TarnException;
import java.util.List;

/** The name of a database, table or column as it was written, without quotes. */
public record Name(List<String> parts, Source source, int offset) {
    public String last() {
        return parts.get(parts.size() - 1);
    }

    public TarnException locate(TarnException failure) {
        return source.locate(offset, failure);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
