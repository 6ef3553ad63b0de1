package io.tarn.internal.merge;

import io.tarn.internal.datafile.SystemColumns;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;

/**
 * What one merge reads and returns.
 *
 * @param comparesSequences false where the manifests prove that each run is newer than those before it
 * @param mayHoldRetractions false where they prove that no row retracts
 */
record MergeSpec(
        RowType keyType,
        RowType outputType,
        Retractions retractions,
        boolean comparesSequences,
        boolean mayHoldRetractions) {

    /** The output's columns, then those that only the merge needs. */
    RowType inputType() {
        List<Field> needed = new ArrayList<>(keyType.fields());
        if (comparesSequences) {
            needed.add(SystemColumns.SEQUENCE);
        }
        if (mayHoldRetractions) {
            needed.add(SystemColumns.KIND);
        }
        return outputType.including(needed);
    }

    /** A merge of some of the runs, whose result can stand in for them. */
    MergeSpec partial() {
        return new MergeSpec(keyType, inputType(), Retractions.KEEP, comparesSequences, mayHoldRetractions);
    }
}
