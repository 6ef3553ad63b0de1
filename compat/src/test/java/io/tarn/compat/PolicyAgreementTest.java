package io.tarn.compat;

import static io.tarn.testing.Rows.row;

import io.tarn.data.Batch;
import io.tarn.internal.rest.wire.PolicyJson;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.testing.Rows;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.predicate.BitLengthTransform;
import org.apache.paimon.predicate.CastTransform;
import org.apache.paimon.predicate.ConcatTransform;
import org.apache.paimon.predicate.ConcatWsTransform;
import org.apache.paimon.predicate.DateAddTransform;
import org.apache.paimon.predicate.DateDiffTransform;
import org.apache.paimon.predicate.DateTruncTransform;
import org.apache.paimon.predicate.DayOfWeekTransform;
import org.apache.paimon.predicate.DayOfYearTransform;
import org.apache.paimon.predicate.DayTransform;
import org.apache.paimon.predicate.FieldRef;
import org.apache.paimon.predicate.HourTransform;
import org.apache.paimon.predicate.IsoDayOfWeekTransform;
import org.apache.paimon.predicate.LengthTransform;
import org.apache.paimon.predicate.LowerTransform;
import org.apache.paimon.predicate.MinuteTransform;
import org.apache.paimon.predicate.MonthTransform;
import org.apache.paimon.predicate.NestedFieldTransform;
import org.apache.paimon.predicate.OverlayTransform;
import org.apache.paimon.predicate.PadTransform;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.predicate.QuarterTransform;
import org.apache.paimon.predicate.SecondTransform;
import org.apache.paimon.predicate.SubstringTransform;
import org.apache.paimon.predicate.Transform;
import org.apache.paimon.predicate.TranslateTransform;
import org.apache.paimon.predicate.TrimTransform;
import org.apache.paimon.predicate.UpperTransform;
import org.apache.paimon.predicate.WeekTransform;
import org.apache.paimon.predicate.WeekdayTransform;
import org.apache.paimon.predicate.YearOfWeekTransform;
import org.apache.paimon.predicate.YearTransform;
import org.apache.paimon.utils.JsonSerdeUtil;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Row filters and masks as Paimon spells them give in Tarn what they give in Paimon. */
final class PolicyAgreementTest {
    private static final RowType TYPE = SchemaFactory.numbered(RowType.of(
            Field.of("text", DataTypes.STRING),
            Field.of("int", DataTypes.INT),
            Field.of("date", DataTypes.DATE),
            Field.of("stamp", DataTypes.timestamp(3)),
            Field.of("double", DataTypes.DOUBLE),
            Field.of("float", DataTypes.FLOAT),
            Field.of("decimal", DataTypes.decimal(5, 2)),
            Field.of("flag", DataTypes.BOOLEAN),
            Field.of("time", DataTypes.time(3)),
            Field.of("instant", DataTypes.timestampLtz(6)),
            Field.of("array", DataTypes.array(DataTypes.INT)),
            Field.of("row", RowType.of(Field.of("f", DataTypes.STRING)))));
    private static final int SCALARS = 10;
    private static final List<List<Object>> ROWS = List.of(
            row(
                    " Hé😀llo ",
                    2,
                    LocalDate.parse("2023-01-01"),
                    LocalDateTime.parse("2023-01-01T22:13:20.123"),
                    Double.NaN,
                    0.1f,
                    new BigDecimal("1.50"),
                    true,
                    LocalTime.parse("01:00:00.123"),
                    Instant.parse("2023-11-14T22:13:20.123456Z"),
                    row(1, null, 3),
                    row("x")),
            row(
                    "a_%b",
                    -3,
                    LocalDate.parse("1968-08-30"),
                    LocalDateTime.parse("1968-12-31T00:00"),
                    1.5,
                    -2f,
                    new BigDecimal("-0.01"),
                    false,
                    LocalTime.MIDNIGHT,
                    Instant.EPOCH,
                    row(2),
                    row((Object) null)),
            Arrays.asList(new Object[TYPE.size()]));
    private static final Batch BATCH = Rows.batch(TYPE, ROWS);
    private static final List<InternalRow> THEIR_ROWS = ROWS.stream()
            .map(values -> PaimonValues.toRow(theirs(TYPE), values))
            .toList();
    private static final FieldRef TEXT = field(0);

    private static FieldRef field(int index) {
        return new FieldRef(index, TYPE.field(index).name(), PaimonTypes.of(TYPE.typeAt(index)));
    }

    private static org.apache.paimon.types.RowType theirs(RowType type) {
        return (org.apache.paimon.types.RowType) PaimonTypes.of(type);
    }

    private static BinaryString text(String text) {
        return BinaryString.fromString(text);
    }

    @Test
    void filtersKeepTheSameRows() {
        PredicateBuilder is = new PredicateBuilder(theirs(TYPE));
        List<Predicate> filters = new ArrayList<>(List.of(
                PredicateBuilder.alwaysTrue(),
                PredicateBuilder.alwaysFalse(),
                is.isNaN(4),
                is.arrayContains(10, 3),
                is.arraysOverlap(10, List.of(2, 9)),
                is.arrayContainsAll(10, List.of(1, 3)),
                is.arrayContainsAll(10, List.of(1, 2)),
                is.equal(new UpperTransform(List.of(TEXT)), text("A_%B")),
                PredicateBuilder.or(is.isNull(0), PredicateBuilder.and(is.equal(1, 2), is.isNotNull(11)))));
        for (int i = 0; i < SCALARS; i++) {
            InternalRow.FieldGetter getter = InternalRow.createFieldGetter(field(i).type(), i);
            Object a = getter.getFieldOrNull(THEIR_ROWS.get(0));
            Object b = getter.getFieldOrNull(THEIR_ROWS.get(1));
            // Paimon spells a short list as alternatives.
            List<Object> many = Collections.nCopies(30, a);
            filters.addAll(List.of(
                    is.equal(i, a),
                    is.equal(i, null),
                    is.lessThan(i, a),
                    is.lessOrEqual(i, b),
                    is.between(i, b, a),
                    is.in(i, many),
                    is.in(
                            i,
                            Stream.concat(many.stream(), Stream.of((Object) null))
                                    .toList())));
        }
        for (String part : List.of("", "a", "b", "😀", "%l_o%", "a\\_\\%_", "_Hé_l%", "%")) {
            filters.addAll(List.of(
                    is.startsWith(0, text(part)),
                    is.endsWith(0, text(part)),
                    is.contains(0, text(part)),
                    is.like(0, text(part))));
        }
        List.copyOf(filters).forEach(filter -> filter.negate().ifPresent(filters::add));

        SoftAssertions.assertSoftly(softly -> filters.forEach(filter -> {
            String json = JsonSerdeUtil.toFlatJson(filter);
            softly.assertThat(PolicyJson.filter(json, TYPE).bind(TYPE).apply(BATCH))
                    .as(json)
                    .containsExactly(IntStream.range(0, ROWS.size())
                            .filter(row -> filter.test(THEIR_ROWS.get(row)))
                            .toArray());
        }));
    }

    private static List<Transform> masks() {
        List<Transform> masks = new ArrayList<>(List.of(
                new UpperTransform(row(TEXT)),
                new LowerTransform(row(TEXT)),
                new LengthTransform(row(TEXT)),
                new BitLengthTransform(row(TEXT)),
                new ConcatTransform(row(text("*"), TEXT)),
                new ConcatWsTransform(row(text("-"), TEXT, text("x"), TEXT)),
                new ConcatWsTransform(row(TEXT, text("x"), text("y"))),
                new TranslateTransform(row(TEXT, text("😀lla_"), text("X😀Y"))),
                new NestedFieldTransform(field(11), List.of("f")),
                new SubstringTransform(row(TEXT, field(1))),
                new DateAddTransform(row(field(2), field(1))),
                new DateDiffTransform(row(field(2), 18_000))));
        for (int position : new int[] {-20, -9, -2, 0, 1, 3, 20}) {
            masks.addAll(List.of(
                    new SubstringTransform(row(TEXT, position)),
                    new SubstringTransform(row(TEXT, position, 3)),
                    new SubstringTransform(row(TEXT, 2, position)),
                    new OverlayTransform(row(TEXT, text("**"), position)),
                    new OverlayTransform(row(TEXT, text("**"), 2, position))));
            for (PadTransform.Direction side : PadTransform.Direction.values()) {
                masks.add(new PadTransform(row(TEXT, position, text("😀xy")), side));
            }
        }
        for (TrimTransform.Flag side : TrimTransform.Flag.values()) {
            masks.addAll(List.of(new TrimTransform(row(TEXT), side), new TrimTransform(row(TEXT, text(" Hab")), side)));
        }
        Stream.of("year", "YY", "quarter", "mon", "week", "day")
                .forEach(unit -> masks.add(new DateTruncTransform(row(field(2), text(unit)))));
        Stream.<Function<FieldRef, Transform>>of(
                        YearTransform::new,
                        QuarterTransform::new,
                        MonthTransform::new,
                        WeekTransform::new,
                        DayTransform::new,
                        HourTransform::new,
                        MinuteTransform::new,
                        SecondTransform::new,
                        WeekdayTransform::new,
                        DayOfWeekTransform::new,
                        IsoDayOfWeekTransform::new,
                        DayOfYearTransform::new,
                        YearOfWeekTransform::new)
                .forEach(part -> masks.addAll(List.of(part.apply(field(2)), part.apply(field(3)))));
        IntStream.range(1, 9).forEach(index -> masks.add(new CastTransform(field(index), TEXT.type())));
        return masks;
    }

    @Test
    void masksGiveTheSameValues() {
        SoftAssertions.assertSoftly(softly -> masks().forEach(mask -> {
            String json = JsonSerdeUtil.toFlatJson(mask);
            String kind = mask.outputType().toString();
            RowType column = TYPE.select(List.of(kind.equals("INT") ? "int" : kind.equals("DATE") ? "date" : "text"));
            Batch masked = new Batch(
                    column,
                    ROWS.size(),
                    List.of(PolicyJson.mask(json, column.field(0).name(), TYPE)
                            .values()
                            .apply(BATCH)));
            softly.assertThat(masked.rows())
                    .as(json)
                    .isEqualTo(THEIR_ROWS.stream()
                            .map(row -> PaimonValues.fromRow(theirs(column), GenericRow.of(mask.transform(row))))
                            .toList());
        }));
    }
}
