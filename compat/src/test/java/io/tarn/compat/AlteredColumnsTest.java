package io.tarn.compat;

import static io.tarn.testing.Rows.row;

import io.tarn.compat.Engine.Change;
import io.tarn.predicate.Predicate;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Paimon changes the columns, and both go on reading and writing. */
class AlteredColumnsTest extends BothEngines {
    @ParameterizedTest
    @EnumSource(TableKind.class)
    void columnsAreFollowedByTheirIds(TableKind kind) throws Exception {
        RowType point = DataTypes.row(Field.of("x", DataTypes.INT), Field.of("y", DataTypes.INT));
        tarn.create(
                NAME,
                kind.of(
                        DataTypes.INT,
                        DataTypes.INT,
                        List.of(Field.of("a", DataTypes.INT), Field.of("c", DataTypes.INT), Field.of("r", point))));
        tarn.write(NAME, Change.inserts(List.of(row(1, 0, 10, 5, row(1, 2)))));
        paimon.write(NAME, Change.inserts(List.of(row(2, 0, 20, 5, null))));
        paimon.alter(
                NAME,
                SchemaChange.renameColumn("a", "b"),
                SchemaChange.dropColumn("c"),
                SchemaChange.renameColumn(new String[] {"r", "y"}, "z"),
                SchemaChange.dropColumn(new String[] {"r", "x"}));
        paimon.alter(
                NAME,
                SchemaChange.addColumn("c", PaimonTypes.of(DataTypes.INT)),
                SchemaChange.addColumn("a", PaimonTypes.of(DataTypes.STRING), null, SchemaChange.Move.first("a")),
                SchemaChange.addColumn(new String[] {"r", "x"}, PaimonTypes.of(DataTypes.INT), null, null));
        List<List<Object>> rows = List.of(
                row(null, 1, 0, 10, row(2, null), null),
                row(null, 2, 0, 20, null, null),
                row("three", 3, 0, 30, row(3, 4), 5),
                row("four", 4, 0, 40, row(null, 6), 7));
        tarn.write(NAME, Change.inserts(rows.subList(2, 3)));
        paimon.write(NAME, Change.inserts(rows.subList(3, 4)));

        assertFiltersFind(rows);
        tarn.compact(NAME);
        assertFiltersFind(rows);
    }

    private void assertFiltersFind(List<List<Object>> rows) throws Exception {
        assertBothRead(rows, Predicate.and());
        assertBothRead(rows.subList(0, 1), Predicate.equal("b", 10));
        assertBothRead(rows.subList(0, 2), Predicate.isNull("c"));
        assertBothRead(rows.subList(2, 3), Predicate.equal("c", 5));
        assertBothRead(rows.subList(3, 4), Predicate.equal("a", "four"));
    }

    @ParameterizedTest
    @EnumSource(names = {"FIXED_BUCKETS", "DYNAMIC_BUCKETS"})
    void aRenamedKeyStillMerges(TableKind kind) throws Exception {
        paimon.create(NAME, kind.simple());
        paimon.write(NAME, Change.inserts(List.of(row(1, 0, "old"), row(2, 0, "kept"))));
        paimon.alter(NAME, SchemaChange.renameColumn("k", "id"));
        tarn.write(NAME, Change.inserts(List.of(row(1, 0, "new"))));

        assertBothRead(List.of(row(1, 0, "new"), row(2, 0, "kept")), Predicate.and());
        assertBothRead(List.of(row(2, 0, "kept")), Predicate.equal("id", 2));
    }
}
