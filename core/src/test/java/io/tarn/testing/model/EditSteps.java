package io.tarn.testing.model;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.error.ErrorCode;
import io.tarn.internal.schema.BucketMode;
import io.tarn.predicate.Predicate;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.table.Table;
import io.tarn.testing.Failures;
import io.tarn.testing.Rows;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Row-level changes. What an engine cannot do must be refused. */
record EditSteps(Trial trial) {
    private static final Set<Merging> REPLACING_ROWS =
            Set.of(Merging.APPEND, Merging.DEDUPLICATE, Merging.SEQUENCE_FIELD);
    private static final Set<Merging> WITHOUT_DELETES = Set.of(Merging.FIRST_ROW, Merging.SEQUENCE_GROUP);
    private static final Set<Merging> WITHOUT_UPDATES = Set.of(Merging.FIRST_ROW, Merging.AGGREGATION);

    void delete() {
        if (WITHOUT_DELETES.contains(trial.shape.merging)) {
            Failures.assertFails(
                    ErrorCode.UNSUPPORTED,
                    () -> trial.table().editor().delete(Predicate.isNull("k1")),
                    "Cannot delete");
        } else if (deletes()) {
            Predicate condition = trial.condition();
            trial.table().editor().delete(condition);
            trial.model().delete(trial.columns(), condition);
        }
    }

    /** Beside a sequence field, a delete outranks late rows only until a compaction drops it. */
    private boolean deletes() {
        return !WITHOUT_DELETES.contains(trial.shape.merging) && trial.shape.merging != Merging.SEQUENCE_FIELD;
    }

    void update() {
        Map<String, Object> values = values();
        Predicate condition = trial.condition();
        if (WITHOUT_UPDATES.contains(trial.shape.merging)) {
            Failures.assertFails(
                    ErrorCode.UNSUPPORTED, () -> trial.table().editor().update(values, condition), "Cannot update");
        } else {
            trial.table().editor().update(values, condition);
            trial.model().update(trial.columns(), values, condition);
        }
    }

    private Map<String, Object> values() {
        Field column = trial.data.oneOf(trial.columns().fields().stream()
                .filter(field -> field.id() > RandomTable.AMOUNT)
                .toList());
        Map<String, Object> values = new HashMap<>();
        boolean replacesRows = REPLACING_ROWS.contains(trial.shape.merging);
        values.put(
                column.name(),
                trial.data.value(replacesRows ? column.type() : column.type().notNull()));
        if (replacesRows && !trial.table().schema().primaryKey().contains("p") && trial.random.nextBoolean()) {
            values.put("p", trial.shape.partition());
        }
        return values;
    }

    void truncate() {
        Object partition = trial.shape.partition();
        Predicate partitions = trial.table().schema().partitionKeys().isEmpty()
                ? Predicate.and()
                : partition == null ? Predicate.isNull("p") : Predicate.equal("p", partition);
        trial.table().editor().truncate(partitions);
        trial.model().delete(trial.columns(), partitions);
    }

    /** Deletes some rows, updates others and inserts new keys, in one change. */
    void merge() {
        Change change = newChange();
        BatchBuilder inserted = new BatchBuilder(trial.columns());
        TableModel known = trial.model().copy();
        for (int i = 0; i < 10; i++) {
            List<Object> row = trial.shape.row(trial.columns());
            if (known.find(trial.columns(), row).isEmpty()) {
                known.apply(RowKind.INSERT, trial.columns(), row);
                inserted.addRow(RowKind.INSERT, row);
            }
        }
        Batch rows = inserted.build();
        trial.table().editor().change(RowChange.Operation.MERGE, (pending, writer) -> {
            change.write(pending, writer);
            writer.insert(rows);
        });
        change.applyTo(trial.model());
        trial.model().apply(rows);
    }

    /** Another commit lands during a change. The result must be that of one after the other. */
    void race() {
        Change change = newChange();
        Batch rival = trial.batch();
        boolean leavesPending = trial.shape.mode == BucketMode.POSTPONE && trial.random.nextBoolean();
        Table other = trial.table()
                .withOptions(leavesPending ? Map.of("postpone.batch-write-fixed-bucket", "false") : Map.of());
        AtomicInteger attempts = new AtomicInteger();
        trial.table().editor().change(RowChange.Operation.MERGE, (pending, writer) -> {
            change.write(pending, writer);
            if (attempts.getAndIncrement() == 0) {
                other.write(rival);
            }
        });
        if (attempts.get() == 1) {
            change.applyTo(trial.model());
            trial.model().apply(rival);
        } else {
            trial.model().apply(rival);
            change.applyTo(trial.model());
        }
        if (leavesPending) {
            trial.table().planCompaction().run();
        }
    }

    private Change newChange() {
        Predicate split = trial.condition();
        return new Change(
                trial.columns(),
                deletes() ? Optional.of(Predicate.and(split, trial.condition())) : Optional.empty(),
                WITHOUT_UPDATES.contains(trial.shape.merging) ? Optional.empty() : Optional.of(Predicate.not(split)),
                values());
    }

    /** No row meets both conditions. */
    private record Change(
            RowType columns, Optional<Predicate> deleted, Optional<Predicate> updated, Map<String, Object> values) {
        void write(RowChange change, RowChangeWriter writer) {
            List<String> assigned = List.copyOf(values.keySet());
            List<Object> row = assigned.stream().map(values::get).toList();
            deleted.ifPresent(rows -> change.scan()
                    .select(change.columnsToDelete())
                    .filter(rows)
                    .read()
                    .drainTo(writer::delete));
            updated.ifPresent(rows -> change.scan()
                    .select(change.columnsToUpdate(assigned))
                    .filter(rows)
                    .read()
                    .drainTo(batch -> writer.update(
                            batch, Rows.batch(columns.select(assigned), Collections.nCopies(batch.rowCount(), row)))));
        }

        void applyTo(TableModel model) {
            deleted.ifPresent(rows -> model.delete(columns, rows));
            updated.ifPresent(rows -> model.update(columns, values, rows));
        }
    }
}
