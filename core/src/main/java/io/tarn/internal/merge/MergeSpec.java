package io.tarn.internal.merge;

import io.tarn.internal.datafile.SystemColumns;
import io.tarn.internal.engine.MergeEngine;
import io.tarn.internal.engine.MergeFunction;
import io.tarn.internal.engine.VersionSorter;
import io.tarn.schema.TableSchema;
import io.tarn.types.RowType;
import java.util.List;

/**
 * What one merge reads and returns.
 *
 * @param comparesSequences false where the manifests prove that each run is newer than those before it
 */
public record MergeSpec(TableSchema schema, MergeEngine engine, RowType outputType, boolean comparesSequences) {
    public static MergeSpec of(TableSchema schema, RowType outputType, List<SortedRun> runs) {
        return new MergeSpec(schema, MergeEngine.of(schema), outputType, !SortedRun.areInSequence(runs));
    }

    /** The output's columns, then those that only the merge needs. */
    public RowType inputType() {
        return outputType
                .including(schema.keyType().fields())
                .including(engine.columnsNeededFor(outputType))
                .including(comparesSequences ? List.of(SystemColumns.SEQUENCE) : List.of());
    }

    public VersionSorter newSorter() {
        RowType input = inputType();
        return new VersionSorter(schema, input, comparesSequences ? input.indexOf(SystemColumns.SEQUENCE.name()) : -1);
    }

    public MergeFunction newFunction() {
        return engine.newFunction(inputType(), outputType.size());
    }

    /** A merge of some of the runs, whose result can stand in for them. */
    MergeSpec partial() {
        return new MergeSpec(schema, engine, inputType(), comparesSequences);
    }
}
