package io.tarn.testing.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.schema.BucketMode;
import io.tarn.operation.Reorganise;
import io.tarn.operation.Upkeep;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.table.Clustering;
import io.tarn.table.Compaction;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.List;

/** Steps that rewrite files or change the schema, and change no row. */
record LayoutSteps(Trial trial) {
    void compact() {
        trial.table().planCompaction().run();
    }

    /** A compaction may lose to what happens after it was planned, but must not undo it. */
    void compactAround(Runnable meanwhile) {
        Compaction compaction = trial.shape.mode == BucketMode.UNAWARE && trial.random.nextBoolean()
                ? planSort()
                : trial.table().planCompaction();
        meanwhile.run();
        try {
            compaction.run();
        } catch (TarnException e) {
            assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.COMMIT_CONFLICT);
        }
    }

    void reorganise() {
        if (trial.shape.mode == BucketMode.UNAWARE) {
            planSort().run();
        } else if (trial.shape.mode.hasBucketCounts()) {
            Reorganise.rescale(trial.catalog, trial.table().name(), Predicate.and(), 1 + trial.random.nextInt(4));
            trial.reload();
        } else {
            compact();
        }
    }

    private Compaction planSort() {
        return Reorganise.sort(
                trial.table(), Predicate.and(), trial.data.oneOf(List.of(Clustering.values())), List.of("k2", "k1"));
    }

    void compactManifests() {
        Upkeep.of(trial.table()).compactManifests();
    }

    void changeFormat() {
        apply(new SchemaChange.SetOption("file.format", trial.shape.format()));
    }

    void alter() {
        RowType columns = trial.columns();
        List<Field> values = columns.fields().stream()
                .filter(field -> field.id() >= RandomTable.ORDER)
                .toList();
        Field column = trial.data.oneOf(values);
        // Few names, so that dropped and renamed ones come back.
        String name = "c" + trial.random.nextInt(4);
        boolean isFree = columns.find(name) < 0;
        int choice = trial.random.nextInt(6);
        if (choice < 2 && isFree) {
            apply(SchemaChange.addColumn(name, choice == 0 ? DataTypes.INT : trial.shape.scalar()));
        } else if (choice == 2 && isFree) {
            apply(SchemaChange.renameColumn(column.name(), name));
        } else if (choice == 3 && trial.shape.mode == BucketMode.FIXED) {
            apply(new SchemaChange.SetOption("bucket", String.valueOf(1 + trial.random.nextInt(4))));
        } else if (column.type().kind() == TypeKind.INT && column.id() != RandomTable.PARTITION && choice != 5) {
            apply(SchemaChange.retypeColumn(column.name(), DataTypes.BIGINT));
        } else if (column.id() > RandomTable.AMOUNT && values.size() > 3) {
            apply(SchemaChange.dropColumn(column.name()));
        } else {
            apply(new SchemaChange.Move(List.of(column.name()), null));
        }
    }

    private void apply(SchemaChange change) {
        trial.catalog.alterTable(trial.table().name(), change);
        trial.reload();
    }
}
