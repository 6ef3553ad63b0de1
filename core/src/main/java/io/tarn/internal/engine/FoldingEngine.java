package io.tarn.internal.engine;

import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The engines that merge column by column: partial-update and aggregation. */
record FoldingEngine(MergeRules rules) implements MergeEngine {
    @Override
    public List<Field> columnsNeededFor(RowType output) {
        Set<String> names = new LinkedHashSet<>(EngineOptions.sequenceFields(rules.schema()));
        // A sequence field may itself be in a group, and the answer must hold for the columns that it adds.
        List<String> read =
                Stream.concat(output.names().stream(), names.stream()).toList();
        groupsDeciding(read).forEach(group -> names.addAll(group.sequence()));
        return rules.schema().columns().select(List.copyOf(names)).fields();
    }

    private List<SequenceGroup> groupsDeciding(List<String> columns) {
        return rules.groups().stream()
                .filter(group -> group.removesRow() || columns.stream().anyMatch(group::holds))
                .toList();
    }

    @Override
    public MergeFunction newFunction(RowType input, int outputCount) {
        RowType output = RowType.of(input.fields().subList(0, outputCount));
        return new FoldingFunction(rules, groupsDeciding(output.names()), input, output);
    }

    @Override
    public boolean picksStoredRow() {
        return false;
    }

    @Override
    public boolean lastWriteWins() {
        return false;
    }

    @Override
    public boolean restartsOnDelete() {
        return rules.removesOnDelete() || rules.groups().stream().anyMatch(SequenceGroup::removesRow);
    }

    @Override
    public boolean firstWriteWins() {
        return false;
    }
}
