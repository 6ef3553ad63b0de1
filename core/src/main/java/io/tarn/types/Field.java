package io.tarn.types;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a member of a row.
 *
 * @param id the identity of the field within its table, which outlives a rename; a table assigns it at creation
 * @param defaultValue text that is cast to the type and written in place of a null
 */
public record Field(
        int id,
        String name,
        DataType type,
        @Nullable String description,
        @Nullable String defaultValue) implements Serializable {
    /** The id of a field that belongs to no table. */
    public static final int NO_ID = -1;

    public static Field of(String name, DataType type) {
        return of(NO_ID, name, type);
    }

    public static Field of(int id, String name, DataType type) {
        return new Field(id, name, type, null, null);
    }

    public Field withType(DataType newType) {
        return new Field(id, name, newType, description, defaultValue);
    }

    @Override
    public String toString() {
        return "`" + name.replace("`", "``") + "` " + type;
    }
}
