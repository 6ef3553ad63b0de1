package io.tarn.internal.engine;

import io.tarn.schema.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Columns of a partial-update table that advance together.
 *
 * @param key the option that declares the group
 * @param sequence the columns that order the members
 * @param removesRow whether a -D that is not late removes the whole row
 */
record SequenceGroup(String key, List<String> sequence, List<String> members, boolean removesRow) {
    static List<SequenceGroup> of(TableSchema schema) {
        List<String> removing = EngineOptions.names(EngineOptions.REMOVING_SEQUENCES.get(schema.options()));
        List<SequenceGroup> groups = new ArrayList<>();
        schema.options().forEach((key, value) -> {
            String columns = ColumnOptions.columnIn(key, ColumnOptions.SEQUENCE_GROUP);
            if (columns != null) {
                List<String> sequence = EngineOptions.names(columns);
                groups.add(new SequenceGroup(
                        key, sequence, EngineOptions.names(value), !Collections.disjoint(sequence, removing)));
            }
        });
        return groups;
    }

    boolean holds(String column) {
        return sequence.contains(column) || members.contains(column);
    }
}
