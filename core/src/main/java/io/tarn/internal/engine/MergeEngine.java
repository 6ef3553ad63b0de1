package io.tarn.internal.engine;

import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;

/** A table's rule for merging the versions of a key. Immutable. */
public interface MergeEngine {
    static MergeEngine of(TableSchema schema) {
        MergeRules rules = MergeRules.of(schema);
        return switch (rules.kind()) {
            case DEDUPLICATE, FIRST_ROW -> new PickingEngine(rules);
            case PARTIAL_UPDATE, AGGREGATION -> new FoldingEngine(rules);
        };
    }

    /** The columns besides the key that decide the values of {@code output}, or whether a row exists. */
    List<Field> columnsNeededFor(RowType output);

    /** A function from batches of {@code input} to batches of its first {@code outputCount} columns. */
    MergeFunction newFunction(RowType input, int outputCount);

    /** Whether every merged row is one of its versions, so that the files' statistics bound it. */
    boolean picksStoredRow();

    /** Whether the version that was written last is the result, whatever came before. */
    boolean lastWriteWins();

    /** Whether a key's first row stands for good, so that later ones are dropped unseen. */
    boolean firstWriteWins();

    /** Whether a -D removes a row that later versions would else build on. See {@link Restarts}. */
    boolean restartsOnDelete();
}
