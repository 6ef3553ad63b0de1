package io.tarn.table;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows of one snapshot by primary key. The first lookups read a page of each column. Later ones are served from
 * an index on the heap and a temporary file, which fill as keys are asked for. For one thread at a time.
 */
public interface KeyLookup extends AutoCloseable {
    /**
     * The rows that some keys have.
     *
     * @param keyRows for each row, the position of its key among those asked for, ascending
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Matches(Batch rows, int[] keyRows) {}

    /** The primary key's columns, in its own order. */
    RowType keyType();

    /** Looks up a batch of {@link #keyType()}. The result has all the table's columns, and is valid until the next call. */
    Matches getAll(Batch keys);

    /** The row of one key, given and returned as Java objects. */
    default Optional<List<@Nullable Object>> get(Object... key) {
        return getAll(new BatchBuilder(keyType()).add(key).build()).rows().rows().stream()
                .findFirst();
    }

    /** Moves on to the latest snapshot, and keeps what is cached of the files that it still has. */
    void refresh();

    /** Deletes the temporary file. */
    @Override
    void close();
}
