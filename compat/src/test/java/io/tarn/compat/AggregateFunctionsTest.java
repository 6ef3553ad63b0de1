package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.data.RowKind;
import io.tarn.schema.TableDefinition;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every aggregate function against Paimon, on random rows that merge at flushes, reads and a compaction. */
class AggregateFunctionsTest extends BothEngines {
    private static final int KEYS = 300;

    /** The key, two columns that order, a plain member of the group of each, and a column in neither. */
    private static final List<String> LEADING = List.of("k", "g", "h", "ofG", "ofH", "free");

    private final List<AggregatedColumn> columns = AggregatedColumn.all();
    private final Map<Object, List<List<Change>>> inputOfKey = new HashMap<>();

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            aggregation    | 0    | sequence.field.sort-order=ascending             |
            aggregation    | 0123 | sequence.field.sort-order=ascending             |
            aggregation    | 0123 | sequence.field=g                                | first.*
            aggregation    | 023  | aggregation.remove-record-on-delete=true        | .*ignore-retract.*
            partial-update | 0    | sequence.field.sort-order=ascending             |
            partial-update | 0123 | sequence.field.sort-order=ascending             | product
            partial-update | 0123 | partial-update.remove-record-on-sequence-group=g | product
            partial-update | 0123 | partial-update.remove-record-on-sequence-group=g,h | product
            """)
    void tarnMergesAsPaimonDoes(String engine, String kindCodes, String option, String leftOut) throws Exception {
        // Products are left out where merged retractions would have Paimon divide inexactly, or by zero.
        columns.removeIf(column -> leftOut != null
                && (column.function().matches(leftOut) || column.options().matches(leftOut))
                && !column.type().kind().isFloatingPoint());
        // Late rows and a limit would expose the order of nested rows, which is unspecified.
        columns.removeIf(
                column -> engine.equals("partial-update") && column.options().contains("id count-limit"));
        List<RowKind> kinds =
                kindCodes.chars().mapToObj(code -> RowKind.of(code - '0')).toList();
        TableDefinition table = table(engine, kinds.contains(RowKind.UPDATE_BEFORE));
        Twins twins = new Twins(tarn, connector, table.withOptions(TableFixtures.options(option)));
        Random random = new Random(Objects.hash(engine, kindCodes, option));
        for (int turn = 0; turn < 4; turn++) {
            twins.write(tarn, changes(random, kinds, option.contains("remove-record")));
            if (turn == 2) {
                verify(twins);
                twins.compact(tarn);
            }
        }
        verify(twins);
    }

    private TableDefinition table(String engine, boolean withRetractions) {
        List<Field> fields = new ArrayList<>();
        LEADING.forEach(name -> fields.add(Field.of(name, DataTypes.INT)));
        Map<String, String> options = new HashMap<>(Map.of("merge-engine", engine, "bucket", "1"));
        StringJoiner members = new StringJoiner(",").add("ofG");
        for (AggregatedColumn column : columns) {
            String name = "c" + fields.size();
            fields.add(Field.of(name, column.type()));
            members.add(name);
            TableFixtures.options("aggregate-function=" + column.options())
                    .forEach((key, value) -> options.put("fields." + name + "." + key, value));
            if (withRetractions && !column.retracts()) {
                options.put("fields." + name + ".ignore-retract", "true");
            }
        }
        if (engine.equals("partial-update")) {
            options.put("fields.g.sequence-group", members.toString());
            options.put("fields.h.sequence-group", "ofH");
        }
        return TableDefinition.of(RowType.of(fields)).withPrimaryKey("k").withOptions(options);
    }

    private List<Change> changes(Random random, List<RowKind> kinds, boolean deleteRemoves) {
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < KEYS; i++) {
            List<Object> row = new ArrayList<>(List.of(random.nextInt(KEYS)));
            while (row.size() < LEADING.size()) {
                row.add(random.nextInt(6) == 0 ? null : random.nextInt(5));
            }
            columns.forEach(column -> row.add(column.draw(random)));
            changes.add(
                    new Change(random.nextBoolean() ? kinds.get(random.nextInt(kinds.size())) : RowKind.INSERT, row));
        }
        if (deleteRemoves) {
            changes = Twins.withoutRowsAfterDeletes(changes);
        }
        changes.stream()
                .collect(Collectors.groupingBy(change -> change.row().get(0)))
                .forEach((key, commit) -> inputOfKey
                        .computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(commit));
        return changes;
    }

    private void verify(Twins twins) throws Exception {
        Twins.Reads reads = twins.rows();
        List<Object> keys = reads.ofTwin().stream().map(row -> row.get(0)).toList();
        assertThat(keys).hasSizeGreaterThan(KEYS / 2);
        for (List<List<Object>> rows : List.of(reads.byTarn(), reads.byPaimon())) {
            Set<Object> found = rows.stream().map(row -> row.get(0)).collect(Collectors.toSet());
            assertThat(inputOfKey.keySet())
                    .filteredOn(key -> found.contains(key) != keys.contains(key))
                    .map(key -> input(key, 2) + (found.contains(key) ? " is present" : " is missing"))
                    .isEmpty();
        }
        List<String> differences = new ArrayList<>();
        for (int i = 1; i < LEADING.size() + columns.size(); i++) {
            int column = i;
            // Which nested keys fit a limit depends on their order in stored arrays, which is unspecified.
            List<List<Object>> twin = title(column).contains("id count-limit") ? reads.byPaimon() : reads.ofTwin();
            IntStream.range(0, keys.size())
                    .filter(row -> Stream.of(reads.byTarn(), reads.byPaimon(), twin)
                                    .map(rows -> meaning(column, rows.get(row)))
                                    .distinct()
                                    .count()
                            > 1)
                    .mapToObj(row -> title(column) + " of " + input(keys.get(row), column) + ": Tarn reads "
                            + meaning(column, reads.byTarn().get(row)) + ", Paimon "
                            + meaning(column, reads.byPaimon().get(row)) + ", and its twin "
                            + meaning(column, twin.get(row)))
                    .min(Comparator.comparing(String::length))
                    .ifPresent(differences::add);
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    private String title(int column) {
        return column < LEADING.size()
                ? LEADING.get(column)
                : columns.get(column - LEADING.size()).options();
    }

    private Object meaning(int column, List<Object> row) {
        Object value = row.get(column);
        return value == null || column < LEADING.size()
                ? value
                : columns.get(column - LEADING.size()).meaning().apply(value);
    }

    /** A key's rows, by commit. */
    private String input(Object key, int column) {
        return inputOfKey.get(key).stream()
                .map(commit -> commit.stream()
                        .map(change -> change.kind() + " g=" + change.row().get(1) + " '"
                                + meaning(column, change.row()) + "'")
                        .collect(Collectors.joining("; ", "<", ">")))
                .collect(Collectors.joining(" "));
    }
}
