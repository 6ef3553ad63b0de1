package io.tarn.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.predicate.Predicate;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import org.junit.jupiter.api.Test;

final class ConditionTest {
    private static final RowType COLUMNS =
            RowType.of(Field.of("id", DataTypes.INT), Field.of("Id", DataTypes.INT), Field.of("size", DataTypes.INT));

    private static Predicate parse(String text) {
        return Condition.parse(text, COLUMNS, "column");
    }

    @Test
    void letterCaseIsIgnoredOnlyWhereThatLeavesOneColumn() {
        assertThat(parse("SIZE = 1")).isEqualTo(parse("size = 1"));
        assertThat(parse("Id = 1")).isNotEqualTo(parse("id = 1"));
        assertThatThrownBy(() -> parse("ID = 1")).hasMessageContaining("'ID', which is not a column");
    }

    @Test
    void numbersAreSpelledAsInOtherStatements() {
        assertThat(parse("size IN (+1_000, -2_000)")).isEqualTo(parse("size IN (1000, -2000)"));
    }

    @Test
    void aRefusedValueNamesOnlyItsOwnColumn() {
        assertThatThrownBy(() -> parse("size = 'x'"))
                .hasMessageStartingWith("The condition on size: 'x' does not fit INT");
    }
}
