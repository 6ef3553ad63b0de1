package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.IntVector;
import io.tarn.data.Vector;
import io.tarn.internal.textform.TextForm;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans the steps of a batch's contested keys, then folds each column over them. */
final class FoldingFunction implements MergeFunction {
    private final RowType output;
    private final int[] outputColumns;
    private final int[] keyColumns;
    private final StepPlanner planner;
    private final Contested contested = new Contested();
    private final List<Fold> folds = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();

    FoldingFunction(MergeRules rules, List<SequenceGroup> groups, RowType input, RowType output) {
        this.output = output;
        outputColumns = IntStream.range(0, output.size()).toArray();
        keyColumns = input.indexesOf(rules.schema().trimmedKey());
        planner = new StepPlanner(rules, groups, input);
        Map<String, ColumnRule> byName = new HashMap<>();
        rules.columns().forEach(rule -> byName.put(rule.column().name(), rule));
        for (String name : output.names()) {
            ColumnRule rule = byName.get(name);
            folds.add(rule == null ? new Newest() : rule.newFold());
            lanes.add(planner.laneOf(name));
        }
    }

    /** For the key, and for columns that are not the table's. */
    private static final class Newest implements Fold {
        private @Nullable Vector reuse;

        @Override
        public Vector apply(Vector values, Contested contested, Lane lane) {
            reuse = values.take(contested.newest, 0, contested.keyCount, reuse);
            return reuse;
        }
    }

    @Override
    public Merged apply(Batch rows, Versions versions) {
        contested.find(versions);
        int keyCount = contested.keyCount;
        int[] positions = contested.newest;
        if (contested.count == 0) {
            return new Merged(rows.select(outputColumns), positions, keyCount);
        }
        List<Vector> columns = new ArrayList<>();
        String place = "";
        try {
            IntVector kinds = planner.plan(rows, contested);
            for (int i = 0; i < output.size(); i++) {
                place = output.field(i).name();
                columns.add(folds.get(i).apply(rows.column(i), contested, lanes.get(i)));
            }
            for (int key = 0; key < keyCount; key++) {
                positions[key] = key;
            }
            return new Merged(new Batch(output, keyCount, columns, kinds), positions, keyCount);
        } catch (Contested.Failure e) {
            throw e.problem.at("Cannot merge " + (place.isEmpty() ? "the rows" : "column '" + place + "'") + " of key ("
                    + TextForm.describe(rows, keyColumns, e.row) + ")");
        }
    }
}
