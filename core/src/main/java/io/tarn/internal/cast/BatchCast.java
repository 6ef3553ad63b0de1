package io.tarn.internal.cast;

import io.tarn.data.Batch;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Turns batches of some source into batches with a table's columns, and holds them to NOT NULL. Not thread-safe. */
public final class BatchCast {
    private final RowType target;
    private final RowCast columns;

    private BatchCast(RowType source, RowType target, int[] sources) {
        List<Cast> casts = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            try {
                casts.add(
                        sources[i] == RowCast.ABSENT
                                ? Cast.IDENTITY
                                : Cast.between(source.typeAt(sources[i]), target.typeAt(i)));
            } catch (TarnException e) {
                throw e.at("Column " + target.field(i).name());
            }
        }
        this.target = target;
        this.columns = new RowCast(source, target, sources, casts);
    }

    /**
     * Matches columns by name, ignoring letter case where that leaves one match. A column that the source lacks is null.
     * A source column without a match, and a missing NOT NULL column, are {@code INVALID_ARGUMENT} errors.
     */
    public static BatchCast byName(RowType source, RowType target) {
        return new BatchCast(source, target, RowCast.byName(source, target));
    }

    public static BatchCast byPosition(RowType source, RowType target) {
        if (source.size() != target.size()) {
            throw TarnException.invalidArgument("There are " + source.size() + " values for the " + target.size()
                    + " columns " + String.join(", ", target.names()) + ". Give one value for each.");
        }
        return new BatchCast(source, target, RowCast.inOrder(target));
    }

    /**
     * The converted batch, which is valid until the next call and no longer than the input.
     *
     * @param placeOfRow names a row for an error, such as "Row 7"; the column is added
     */
    public Batch apply(Batch batch, IntFunction<String> placeOfRow) {
        List<Vector> converted = columns.castFields(batch.columns(), batch.rowCount(), null, placeOfRow, ", column ");
        return new Batch(target, batch.rowCount(), converted, batch.kinds());
    }
}
