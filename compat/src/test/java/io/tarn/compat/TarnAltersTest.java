package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.compat.Engine.Change;
import io.tarn.predicate.Predicate;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableName;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tarn changes a table, and both go on reading and writing. */
class TarnAltersTest extends BothEngines {
    @ParameterizedTest
    @EnumSource(TableKind.class)
    void paimonFollowsEveryKindOfChange(TableKind kind) throws Exception {
        RowType point = DataTypes.row(Field.of("x", DataTypes.INT), Field.of("y", DataTypes.INT));
        paimon.create(
                NAME,
                kind.of(
                        DataTypes.INT,
                        DataTypes.INT,
                        List.of(
                                Field.of("a", DataTypes.BIGINT),
                                Field.of("c", DataTypes.INT),
                                Field.of("l", DataTypes.array(point)))));
        paimon.write(NAME, Change.inserts(List.of(row(1, 0, 10L, 5, List.of(row(1, 2))))));
        List<String> y = List.of("l", "element", "y");
        tarn.catalog()
                .alterTable(
                        NAME,
                        SchemaChange.renameColumn("k", "id"),
                        SchemaChange.retypeColumn("a", DataTypes.SMALLINT),
                        new SchemaChange.SetNullable(List.of("a"), false),
                        SchemaChange.dropColumn("c"),
                        SchemaChange.addColumn("c", DataTypes.STRING),
                        new SchemaChange.Move(List.of("c"), null),
                        new SchemaChange.SetDefault(List.of("c"), "'it's'"),
                        new SchemaChange.Retype(y, DataTypes.STRING),
                        new SchemaChange.Move(y, null),
                        new SchemaChange.Add(y.subList(0, 2), Field.of("z", DataTypes.INT)),
                        new SchemaChange.SetTableComment("changed"));
        paimon.write(NAME, Change.inserts(List.of(row(null, 2, 0, (short) 20, List.of(row("b", 3, 4))))));
        tarn.write(NAME, Change.inserts(List.of(row(null, 3, 0, (short) 30, null))));
        List<List<Object>> rows = List.of(
                row(null, 1, 0, (short) 10, List.of(row("2", 1, null))),
                row("it's", 2, 0, (short) 20, List.of(row("b", 3, 4))),
                row("it's", 3, 0, (short) 30, null));

        assertBothRead(rows, Predicate.and());
        assertBothRead(rows.subList(0, 1), Predicate.equal("a", (short) 10));
        paimon.compact(NAME);
        TableName other = TableName.parse("other");
        tarn.catalog().renameTable(NAME, other);
        assertThat(paimon.read(other)).containsExactlyInAnyOrderElementsOf(rows);
    }

    @Test
    void neitherAppliesTheOldOptionOrANestedDefault() throws Exception {
        paimon.create(
                NAME,
                TableKind.APPEND
                        .of(
                                DataTypes.INT,
                                DataTypes.INT,
                                List.of(
                                        Field.of("v", DataTypes.INT),
                                        Field.of("r", DataTypes.row(Field.of("x", DataTypes.INT)))))
                        .withOption("fields.v.default-value", "7"));
        paimon.alter(
                NAME, org.apache.paimon.schema.SchemaChange.updateColumnDefaultValue(new String[] {"r", "x"}, "8"));
        List<List<Object>> rows = List.of(row(1, 0, null, row((Object) null)), row(2, 0, null, row((Object) null)));
        paimon.write(NAME, Change.inserts(rows.subList(0, 1)));
        tarn.write(NAME, Change.inserts(rows.subList(1, 2)));
        assertBothRead(rows, Predicate.and());
    }
}
