package io.tarn.internal.engine;

import static io.tarn.internal.engine.EngineTables.changes;
import static io.tarn.internal.engine.EngineTables.ints;
import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.RowKind;
import io.tarn.error.ErrorCode;
import io.tarn.table.Table;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriteRulesTest {
    @TempDir
    Path warehouse;

    private Table create(String options, Field... values) {
        return TableFixtures.catalog(warehouse)
                .createTable(TableFixtures.NAME, EngineTables.definition(options, values));
    }

    @Test
    void aColumnGivesTheKinds() {
        Table table = create("rowkind.field=op", Field.of("op", DataTypes.STRING));
        insert(table, row(1, "+I"), row(2, "+i"), row(3, "+U"), row(1, "-d"), row(3, "-U"));
        assertThat(read(table)).containsExactly(row(2, "+i"));

        for (String bad : Arrays.asList(null, "", "D", "-I", "+UU")) {
            assertFails(
                    ErrorCode.INVALID_DATA, () -> insert(table, row(4, "+I"), row(5, bad)), "row 2", "'op'", "+I, -U");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ignore-delete, 2",
        "deduplicate.ignore-delete, 2",
        "first-row.ignore-delete, 2",
        "partial-update.ignore-delete, 2",
        "ignore-update-before, 1"
    })
    void ignoredKindsAreDropped(String option, int rowsLeft) {
        Table table = create(option + "=true", ints("v"));
        insert(table, row(1, 1), row(2, 2));
        table.write(changes(table, RowKind.UPDATE_BEFORE, row(1, 1)));
        table.write(changes(table, RowKind.DELETE, row(2, 2)));

        assertThat(read(table)).hasSize(rowsLeft).startsWith(row(1, 1));
    }

    @Test
    void anExplicitDeleteIsNeverDroppedUnseen() {
        Table table = create("ignore-delete=true", ints("v"));
        WriteRules rules = WriteRules.forExplicitKinds(table.name(), table.schema());

        assertFails(
                ErrorCode.INVALID_DATA,
                () -> rules.apply(changes(table, RowKind.DELETE, row(1, 1)), 0),
                "ignore-delete");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            merge-engine=first-row | ignore-delete
            merge-engine=partial-update | partial-update.remove-record-on-delete
            merge-engine=aggregation fields.v.aggregate-function=max | fields.v.ignore-retract
            merge-engine=aggregation fields.v.aggregate-function=max aggregation.remove-record-on-delete=true | ignore-update-before
            merge-engine=partial-update fields.g.sequence-group=v fields.v.aggregate-function=min | fields.v.ignore-retract
            merge-engine=aggregation fields.v.aggregate-function=product | cannot retract 0
            """)
    void aRetractionThatNoMergeCouldTakeIsRefused(String options, String message) {
        Table table = create(options, ints("g", "v"));
        insert(table, row(1, 1, 1));

        assertFails(
                ErrorCode.INVALID_DATA,
                () -> table.write(changes(table, RowKind.UPDATE_BEFORE, row(1, 1, 0))),
                "row 1",
                message);
        assertThat(read(table)).containsExactly(row(1, 1, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rbm32", "rbm64", "hll_sketch", "theta_sketch"})
    void bytesThatAreNoSetAreRefused(String function) {
        Table table = create(
                "merge-engine=aggregation fields.v.aggregate-function=" + function, Field.of("v", DataTypes.BYTES));

        for (String text : List.of("", "hello, this is no set at all")) {
            assertFails(ErrorCode.INVALID_DATA, () -> insert(table, row(1, text.getBytes(UTF_8))), "'v'", function);
        }
    }

    @Test
    void aNullNestedKeyIsRefusedWhereTheTableAsks() {
        Table table = create(
                "merge-engine=aggregation fields.v.aggregate-function=nested_update fields.v.nested-key=id"
                        + " fields.v.nested-key-null-strategy=error",
                Field.of("v", DataTypes.array(RowType.of(ints("id", "n")))));

        assertFails(
                ErrorCode.INVALID_DATA, () -> insert(table, row(1, List.of(row(null, 1)))), "'v'", "null in its key");
    }
}
