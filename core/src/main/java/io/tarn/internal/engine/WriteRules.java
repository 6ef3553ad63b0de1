package io.tarn.internal.engine;

import io.tarn.data.Batch;
import io.tarn.data.BytesVector;
import io.tarn.data.IntVector;
import io.tarn.data.RowKind;
import io.tarn.data.Values;
import io.tarn.error.TarnException;
import io.tarn.internal.options.Option;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What happens to rows before they are buffered: their kinds are taken from a column, ignored kinds are dropped, and
 * rows that no later merge could take are refused. Not thread-safe.
 */
public final class WriteRules {
    /** By {@link RowKind#code()}. */
    private static final List<String> KIND_NAMES = List.of("+I", "-U", "+U", "-D");

    private final TableName name;
    private final MergeRules rules;
    private final int kindColumn;
    private final Set<RowKind> dropped = EnumSet.noneOf(RowKind.class);
    private final Map<RowKind, String> refused = new EnumMap<>(RowKind.class);
    private final Map<RowKind, int[]> divisorColumns = new EnumMap<>(RowKind.class);
    private final Map<Integer, Accumulator> checkedColumns = new LinkedHashMap<>();

    private WriteRules(TableName name, TableSchema schema, boolean isInput) {
        this.name = name;
        rules = MergeRules.of(schema);
        String kindField = EngineOptions.ROW_KIND_FIELD.get(schema.options());
        kindColumn = isInput && !kindField.isEmpty() ? kindColumn(schema) : -1;
        for (RowKind kind : List.of(RowKind.UPDATE_BEFORE, RowKind.DELETE)) {
            boolean isIgnored = rules.ignoresDeletes()
                    || (kind == RowKind.UPDATE_BEFORE && EngineOptions.IGNORE_UPDATE_BEFORE.get(schema.options()));
            if (isInput && isIgnored) {
                dropped.add(kind);
            } else {
                prepareFor(kind);
            }
        }
        for (ColumnRule rule : rules.columns()) {
            Accumulator accumulator = rule.newAccumulator();
            if (accumulator != null && accumulator.refusesSomeValues()) {
                checkedColumns.put(schema.columns().indexOf(rule.column().name()), accumulator);
            }
        }
    }

    /** The rules for rows as a user gives them. */
    public static WriteRules forInput(TableName name, TableSchema schema) {
        return new WriteRules(name, schema, true);
    }

    /** The rules for rows whose kinds are meant as they stand, such as stored ones. None is dropped or changed. */
    public static WriteRules forExplicitKinds(TableName name, TableSchema schema) {
        return new WriteRules(name, schema, false);
    }

    static int kindColumn(TableSchema schema) {
        String key = EngineOptions.ROW_KIND_FIELD.key();
        int column = EngineOptions.indexIn(schema.columns(), EngineOptions.ROW_KIND_FIELD.get(schema.options()), key);
        if (!schema.columns().typeAt(column).kind().isText()) {
            throw Option.refusal(
                    key, "names a column of type " + schema.columns().typeAt(column) + ". Use a STRING column.");
        }
        return column;
    }

    private void prepareFor(RowKind retraction) {
        String start = "it is a " + retraction;
        if (!rules.schema().hasPrimaryKey()) {
            refused.put(retraction, start + ", which needs a primary key.");
        } else if (rules.ignoresDeletes()) {
            refused.put(retraction, start + ", and the table has 'ignore-delete'. Set that to false to remove rows.");
        } else if (rules.kind() == EngineOptions.Kind.FIRST_ROW) {
            refused.put(retraction, start + ", and a first-row table takes no -U or -D. Set 'ignore-delete'.");
        } else if (!rules.takesRetractions()) {
            refused.put(retraction, start + ", and " + MergeRules.REFUSES_RETRACTIONS);
        }
        List<String> divisors = new ArrayList<>();
        for (ColumnRule rule : rules.retractedBy(retraction)) {
            Field column = rule.column();
            if (!rule.function().canRetract()) {
                refused.putIfAbsent(
                        retraction, start + ", and in column '" + column.name() + "' " + rule.cannotRetract());
            } else if (rule.function() == AggregateFunction.PRODUCT
                    && !column.type().kind().isFloatingPoint()) {
                divisors.add(column.name());
            }
        }
        divisorColumns.put(retraction, rules.schema().columns().indexesOf(divisors));
    }

    /** The rows to store, of a batch with the table's columns. Errors number rows from {@code rowsBefore + 1}. */
    public Batch apply(Batch given, long rowsBefore) {
        if (kindColumn < 0 && given.kinds() == null && checkedColumns.isEmpty()) {
            return given;
        }
        int[] kinds = new int[given.rowCount()];
        int[] kept = new int[given.rowCount()];
        int keptCount = 0;
        int allKindBits = 0;
        for (int row = 0; row < given.rowCount(); row++) {
            try {
                RowKind kind =
                        kindColumn < 0 ? given.kind(row) : parseKind((BytesVector) given.column(kindColumn), row);
                if (!dropped.contains(kind)) {
                    check(given, row, kind);
                    kinds[keptCount] = kind.code();
                    kept[keptCount++] = row;
                    allKindBits |= kind.code();
                }
            } catch (TarnException e) {
                throw e.at("Cannot write row " + (rowsBefore + row + 1) + " to " + name);
            }
        }
        Batch rows = keptCount == given.rowCount() ? given : given.take(kept, 0, keptCount, null);
        return new Batch(
                rows.type(),
                keptCount,
                rows.columns(),
                allKindBits == 0 ? null : new IntVector(keptCount, kinds, null));
    }

    private RowKind parseKind(BytesVector texts, int row) {
        if (!texts.isNull(row) && BytesVector.lengthOf(texts.spanAt(row)) == 2) {
            int start = BytesVector.startOf(texts.spanAt(row));
            int letter = Character.toUpperCase(texts.data()[start + 1] & 0xff);
            for (int code = 0; code < KIND_NAMES.size(); code++) {
                String kind = KIND_NAMES.get(code);
                if (kind.charAt(0) == texts.data()[start] && kind.charAt(1) == letter) {
                    return RowKind.of(code);
                }
            }
        }
        throw TarnException.invalidData(
                "column '" + rules.schema().columns().field(kindColumn).name()
                        + "' gives the row's kind, and must hold one of " + String.join(", ", KIND_NAMES) + ".");
    }

    private void check(Batch batch, int row, RowKind kind) {
        String refusal = refused.get(kind);
        if (refusal != null) {
            throw TarnException.invalidData(refusal);
        }
        int[] divisors = divisorColumns.get(kind);
        for (int i = 0; divisors != null && i < divisors.length; i++) {
            if (valueAt(batch, divisors[i], row) instanceof Number number && number.doubleValue() == 0) {
                throw ColumnRule.divisionByZero().at(placeOf(batch, divisors[i]));
            }
        }
        if (!checkedColumns.isEmpty()) {
            checkedColumns.forEach((column, accumulator) -> checkValue(batch, column, row, accumulator));
        }
    }

    private static void checkValue(Batch batch, int column, int row, Accumulator accumulator) {
        Object value = valueAt(batch, column, row);
        try {
            if (value != null) {
                accumulator.check(value);
            }
        } catch (TarnException e) {
            throw e.at(placeOf(batch, column));
        }
    }

    private static @Nullable Object valueAt(Batch batch, int column, int row) {
        return Values.get(batch.type().typeAt(column), batch.column(column), row);
    }

    private static String placeOf(Batch batch, int column) {
        return "column '" + batch.type().field(column).name() + "'";
    }
}
