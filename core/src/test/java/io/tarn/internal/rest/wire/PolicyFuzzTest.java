package io.tarn.internal.rest.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.data.Batch;
import io.tarn.testing.RandomData;
import io.tarn.testing.Rows;
import io.tarn.testing.fuzz.TextFuzzTarget;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Row filters and column masks, which are parsed and then applied to rows. */
final class PolicyFuzzTest extends TextFuzzTarget {
    private static final RowType TYPE = RowType.of(
            Field.of("s", DataTypes.STRING),
            Field.of("n", DataTypes.INT),
            Field.of("m", DataTypes.decimal(22, 3)),
            Field.of("f", DataTypes.DOUBLE),
            Field.of("d", DataTypes.DATE),
            Field.of("t", DataTypes.timestamp(6)),
            Field.of("a", DataTypes.array(DataTypes.decimal(7, 2))),
            Field.of("r", DataTypes.row(Field.of("s", DataTypes.STRING))));
    private static final Batch ROWS = Rows.batch(TYPE, new RandomData(7).rows(TYPE, 8));

    @Override
    protected List<String> examples() {
        return json(
                leaf("IN", column("n"), "1,null,3"),
                leaf("BETWEEN", column("m"), "'1.5','20'"),
                leaf("NOT_LIKE", column("s"), "'a%b_'"),
                leaf("IS_NAN", column("f"), ""),
                leaf("LESS_THAN", column("d"), "19000"),
                leaf("ARRAYS_OVERLAP", column("a"), "'1.5'"),
                "{'kind':'COMPOUND','function':'OR','children':["
                        + leaf("GREATER_THAN", column("t"), "'2024-01-01T00:00'") + ","
                        + leaf("EQUAL", "{'name':'WEEK','fieldRef':{'name':'t'}}", "7") + "]}",
                "{'name':'CAST','fieldRef':{'name':'m'},'type':'DECIMAL(30, 1)'}",
                "{'name':'NESTED_FIELD_REF','fieldRef':{'name':'r'},'path':['s']}",
                "{'name':'CONCAT_WS','inputs':['-',{'name':'s'},null]}",
                "{'name':'SUBSTRING','inputs':[{'name':'s'},{'name':'n'},2]}",
                "{'name':'OVERLAY','inputs':[{'name':'s'},'**',2,1]}",
                "{'name':'TRANSLATE','inputs':[{'name':'s'},'ab','c']}",
                "{'name':'TRIM','trimFlag':'BOTH','inputs':[{'name':'s'},'a']}",
                "{'name':'PAD','direction':'LEFT','inputs':[{'name':'s'},9,'*']}",
                "{'name':'DATE_ADD','inputs':[{'name':'d'},30]}",
                "{'name':'DATE_DIFF','inputs':[{'name':'d'},'2024-01-01']}",
                "{'name':'DATE_TRUNC','inputs':[{'name':'d'},'WEEK']}");
    }

    @Test
    void aLiteralOfAMillionDigitsIsRefusedUnread() {
        String filter = json(leaf("EQUAL", column("m"), "'" + "7".repeat(1_000_000) + "'"))
                .get(0);
        assertThatThrownBy(() -> PolicyJson.filter(filter, TYPE)).hasMessageContaining("too long");
    }

    private static String leaf(String function, String transform, String literals) {
        return "{'kind':'LEAF','function':'" + function + "','transform':" + transform + ",'literals':[" + literals
                + "]}";
    }

    private static String column(String name) {
        return "{'name':'FIELD_REF','fieldRef':{'name':'" + name + "'}}";
    }

    @Override
    protected void parse(String text) {
        if (text.contains("\"kind\"")) {
            assertThat(PolicyJson.filter(text, TYPE).bind(TYPE).apply(ROWS)).isSorted();
        } else {
            assertThat(PolicyJson.mask(text, "s", TYPE).values().apply(ROWS).size())
                    .isEqualTo(ROWS.rowCount());
        }
    }
}
