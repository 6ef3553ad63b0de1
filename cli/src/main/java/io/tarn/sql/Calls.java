package io.tarn.sql;

import io.tarn.data.BatchBuilder;
import io.tarn.operation.ProgressListener;
import io.tarn.procedure.Caller;
import io.tarn.procedure.Procedures;
import io.tarn.sql.parse.Condition;
import io.tarn.sql.parse.Statement;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;

/** Runs CALL and SHOW PROCEDURES. */
final class Calls implements ProgressListener {
    private final Execution execution;
    private final SqlOutput output;

    Calls(Execution execution, SqlOutput output) {
        this.execution = execution;
        this.output = output;
    }

    void call(Statement.Call call) {
        Caller caller = new Caller(
                execution.catalog(),
                execution.names().currentDatabase(),
                (text, columns) -> Condition.parse(text, columns, "partition column"),
                this);
        output.rows(Procedures.named(call.procedure().last()).call(caller, call.positional(), call.named()));
    }

    void show() {
        BatchBuilder rows = new BatchBuilder(RowType.of(
                Field.of("procedure", DataTypes.STRING),
                Field.of("usage", DataTypes.STRING),
                Field.of("description", DataTypes.STRING)));
        Procedures.all()
                .forEach(procedure -> rows.add(procedure.name(), procedure.signature(), procedure.description()));
        output.rows(rows.build());
    }

    @Override
    public void begin(String step, long total, Unit unit) {
        execution.checkNotCancelled();
    }

    @Override
    public void advance(long amount) {
        execution.checkNotCancelled();
        output.read(amount);
    }
}
