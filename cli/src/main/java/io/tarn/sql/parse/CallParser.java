package io.tarn.sql.parse;

import io.tarn.error.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses what follows CALL. Arguments are constants, so no query engine is needed. */
final class CallParser {
    private final Cursor cursor;
    private final List<@Nullable String> positional = new ArrayList<>();
    private final Map<String, @Nullable String> named = new LinkedHashMap<>();

    CallParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Statement.Call call() {
        Name name = cursor.dottedName("a procedure, such as sys.compact");
        List<String> parts = name.parts();
        if (parts.size() > 3
                || (parts.size() > 1 && !parts.get(parts.size() - 2).equalsIgnoreCase("sys"))) {
            throw name.locate(
                    TarnException.notFound("Procedures are in the database sys. Call sys." + name.last() + "."));
        }
        if (!cursor.accept("(", ")")) {
            cursor.list(this::argument);
        }
        return new Statement.Call(name, positional, named);
    }

    /** The text of a constant; none for NULL. */
    static @Nullable String constant(Cursor cursor) {
        Token constant = cursor.constant("text in single quotes, a number, TRUE, FALSE or NULL");
        return constant == null ? null : constant.value();
    }

    private Token argument() {
        Token first = cursor.peek();
        if (first.isName() && cursor.peek(1).is("=")) {
            cursor.next();
            if (!cursor.accept("=", ">")) {
                throw cursor.expected("'=>'");
            }
            if (named.containsKey(first.value())) {
                throw cursor.source().error(first.start(), "The argument '" + first.value() + "' is given twice.");
            }
            named.put(first.value(), constant(cursor));
        } else if (named.isEmpty()) {
            positional.add(constant(cursor));
        } else {
            throw cursor.expected("name => value, as in the argument before");
        }
        return first;
    }
}
