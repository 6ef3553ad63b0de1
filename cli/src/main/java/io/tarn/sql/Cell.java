package io.tarn.sql;

import io.tarn.data.Values;
import io.tarn.data.Vector;
import io.tarn.sql.parse.Fragment;
import io.tarn.sql.parse.Token;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** One value of VALUES, as a vector of one row. */
record Cell(DataType type, Vector value) {
    static boolean isLiteral(Fragment text) {
        Token first = text.token(0);
        Token.Kind last = text.token(text.size() - 1).kind();
        if (text.size() == 1) {
            return last == Token.Kind.NUMBER
                    || last == Token.Kind.STRING
                    || first.isAny("NULL", "DEFAULT", "TRUE", "FALSE");
        }
        return text.size() == 2
                && ((first.isAny("-", "+") && last == Token.Kind.NUMBER)
                        || (first.isAny("DATE", "TIME", "TIMESTAMP") && last == Token.Kind.STRING));
    }

    /** Numbers and times stay text, which holds every digit, until they are converted to their column's type. */
    static Cell literal(Fragment text) {
        Token last = text.token(text.size() - 1);
        if (last.isAny("NULL", "DEFAULT")) {
            return of(DataTypes.STRING, null);
        }
        if (last.kind() == Token.Kind.WORD) {
            return of(DataTypes.BOOLEAN, last.is("TRUE"));
        }
        if (last.kind() == Token.Kind.NUMBER) {
            return of(
                    DataTypes.STRING,
                    (text.token(0).is("-") ? "-" : "") + last.value().replace("_", ""));
        }
        return of(DataTypes.STRING, last.value());
    }

    private static Cell of(DataType type, @Nullable Object value) {
        return new Cell(type, Values.vector(type, Collections.singletonList(value)));
    }
}
