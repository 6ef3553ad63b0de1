package io.tarn.internal.cast;

import io.tarn.data.BytesVector;
import io.tarn.data.ListVector;
import io.tarn.data.RowVector;
import io.tarn.data.Units;
import io.tarn.data.Vector;
import io.tarn.error.TarnException;
import io.tarn.internal.textform.DistinctKeys;
import io.tarn.internal.textform.TextForm;
import io.tarn.internal.textform.Utf8;
import io.tarn.types.DataType;
import io.tarn.types.Layout;
import io.tarn.types.RowType;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Decides which pairs of types convert, and by which loop. */
final class CastRules {
    private CastRules() {}

    static @Nullable Cast find(DataType from, DataType to) {
        if (from instanceof ScalarType source && to instanceof ScalarType target) {
            return betweenScalars(source, target);
        }
        if (from.kind().isText() || to.kind().isText()) {
            return new ValueCast(from, to);
        }
        if (from instanceof RowType source && to instanceof RowType target) {
            return RowCast.between(source, target);
        }
        boolean lists = from.layout() == Layout.LIST && to.layout() == Layout.LIST;
        if (!lists || (from.kind() == TypeKind.ARRAY) != (to.kind() == TypeKind.ARRAY)) {
            return null;
        }
        DataType sourceElement = from.children().get(0);
        DataType targetElement = to.children().get(0);
        Cast elements = find(sourceElement, targetElement);
        if (elements == null) {
            return null;
        }
        Cast cast = ListCast.of(elements, sourceElement.nullable() && !targetElement.nullable());
        boolean keysChange = to.kind() != TypeKind.ARRAY
                && find(
                                sourceElement.children().get(0),
                                targetElement.children().get(0))
                        != Cast.IDENTITY;
        return keysChange ? withDistinctKeys(cast, to) : cast;
    }

    static Cast textCheck(DataType type) {
        if (type instanceof ScalarType) {
            return type.kind().isText() ? new Utf8Check() : Cast.IDENTITY;
        }
        return Cast.ofChildren(
                type, type.children().stream().map(CastRules::textCheck).toList());
    }

    private static @Nullable Cast betweenScalars(ScalarType from, ScalarType to) {
        if (from.layout() == Layout.BYTES && to.layout() == Layout.BYTES) {
            return betweenBytes(from, to);
        }
        if (holdsUnchanged(from, to)) {
            return Cast.IDENTITY;
        }
        boolean related = (from.kind().isNumber() && to.kind().isNumber()) || (isDated(from) && isDated(to));
        return related || from.kind().isText() || to.kind().isText() ? new ValueCast(from, to) : null;
    }

    private static Cast betweenBytes(ScalarType from, ScalarType to) {
        Cast encoding = from.kind().isBinary() && to.kind().isText() ? new Utf8Check() : Cast.IDENTITY;
        boolean mayGrow = from.kind().isText() && to.kind().isBinary();
        if (to.precision() == ScalarType.UNBOUNDED || (from.precision() <= to.precision() && !mayGrow)) {
            return encoding;
        }
        return (values, placeOfRow) -> checkLengths((BytesVector) encoding.apply(values, placeOfRow), to, placeOfRow);
    }

    private static Vector checkLengths(BytesVector values, ScalarType type, IntFunction<String> placeOfRow) {
        for (int row = 0; row < values.size(); row++) {
            long span = values.spanAt(row);
            int start = BytesVector.startOf(span);
            int end = start + BytesVector.lengthOf(span);
            if (!Utf8.fits(type, values.data(), start, end) && !values.isNull(row)) {
                throw TextForm.refusal(placeOfRow.apply(row), type, values.data(), start, end);
            }
        }
        return values;
    }

    /** Whether every value of one type is a value of the other, with the same bits. */
    private static boolean holdsUnchanged(ScalarType from, ScalarType to) {
        if (from.layout() != to.layout()) {
            return false;
        }
        if (isExactNumber(from) && isExactNumber(to)) {
            return from.scale() == to.scale() && Units.max(from).compareTo(Units.max(to)) <= 0;
        }
        if (from.kind().isTimestamp() && to.kind().isTimestamp()) {
            return from.tickDigits() == to.tickDigits() && from.precision() <= to.precision();
        }
        return from.kind() == to.kind();
    }

    static boolean isExactNumber(DataType type) {
        return type.kind().isInteger() || type.kind() == TypeKind.DECIMAL;
    }

    private static boolean isDated(DataType type) {
        return type.kind() == TypeKind.DATE || type.kind().isTimestamp();
    }

    /** A cast that also refuses maps with a repeated key. */
    private static Cast withDistinctKeys(Cast cast, DataType mapType) {
        DistinctKeys distinct = new DistinctKeys(mapType);
        return (values, placeOfRow) -> {
            ListVector maps = (ListVector) cast.apply(values, placeOfRow);
            Vector keys = ((RowVector) maps.elements()).field(0);
            for (int row = 0; row < maps.size(); row++) {
                Optional<String> repeat = distinct.findRepeat(keys, maps.offsets()[row], maps.offsets()[row + 1]);
                if (repeat.isPresent()) {
                    throw TarnException.invalidData(
                            placeOfRow.apply(row) + ": two keys of the map both become " + repeat.get() + " as "
                                    + DistinctKeys.keyType(mapType).withNullable(true) + ". Remove one of them.");
                }
            }
            return maps;
        };
    }
}
