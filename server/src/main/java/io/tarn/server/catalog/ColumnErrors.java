package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.internal.schema.SchemaEditor;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableSchema;
import io.tarn.server.http.ApiException;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the missing or repeated column in a list of changes, which clients want by name. */
final class ColumnErrors {
    private ColumnErrors() {}

    /** The names within a column. Those in arrays and maps are not followed. */
    private record Names(@Nullable Map<String, Names> fields) {
        static Names of(DataType type) {
            return new Names(
                    type instanceof RowType row
                            ? new HashMap<>(row.fields().stream()
                                    .collect(Collectors.toMap(Field::name, field -> of(field.type()))))
                            : null);
        }

        /** The fields at a path, which must exist. */
        @Nullable
        Map<String, Names> at(List<String> path) {
            Map<String, Names> found = fields;
            for (int i = 0; found != null && i < path.size(); i++) {
                Names next = found.get(path.get(i));
                if (next == null) {
                    throw ApiException.missing("COLUMN", String.join(".", path));
                }
                found = next.fields;
            }
            return found;
        }

        void add(List<String> parent, String name, Names added) {
            Map<String, Names> siblings = at(parent);
            if (siblings != null && siblings.putIfAbsent(name, added) != null) {
                throw ApiException.taken(
                        "COLUMN",
                        Stream.concat(parent.stream(), Stream.of(name)).collect(Collectors.joining(".")));
            }
        }
    }

    static TableSchema apply(TableSchema schema, List<SchemaChange> changes) {
        try {
            return SchemaEditor.apply(schema, changes, 0);
        } catch (TarnException e) {
            Names names = Names.of(schema.columns());
            changes.forEach(change -> follow(change, names));
            throw e;
        }
    }

    private static void follow(SchemaChange change, Names names) {
        if (change instanceof SchemaChange.Add add) {
            names.add(add.parent(), add.field().name(), Names.of(add.field().type()));
        } else if (change instanceof SchemaChange.OfField field) {
            Names own = new Names(names.at(field.path()));
            List<String> parent = field.path().subList(0, field.path().size() - 1);
            Map<String, Names> siblings = names.at(parent);
            if (siblings != null && (change instanceof SchemaChange.Drop || change instanceof SchemaChange.Rename)) {
                siblings.remove(field.path().get(parent.size()));
            }
            if (change instanceof SchemaChange.Rename rename) {
                names.add(parent, rename.name(), own);
            }
        }
    }
}
