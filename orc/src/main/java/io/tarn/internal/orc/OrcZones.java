package io.tarn.internal.orc;

import io.tarn.data.BytesBuilder;
import io.tarn.data.Units;
import io.tarn.data.VectorBuilder;
import io.tarn.internal.filter.Zones;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of stripes or row groups. Bounds are used only where every writer gets them right: not for floating
 * point (NaN), timestamps (zones and rounding) or char (padding).
 *
 * @param statistics by zone and column id; an empty message where there are none
 */
@SuppressWarnings("ArrayRecordComponent")
record OrcZones(Reader file, long[] rowCounts, BiFunction<Integer, Integer, OrcProto.ColumnStatistics> statistics)
        implements Zones {
    private static final OrcProto.ColumnStatistics NONE = OrcProto.ColumnStatistics.getDefaultInstance();

    static OrcZones ofStripes(Reader file) throws IOException {
        long[] rowCounts = file.getStripes().stream()
                .mapToLong(StripeInformation::getNumberOfRows)
                .toArray();
        List<StripeStatistics> stripes = file.getStripeStatistics();
        return new OrcZones(
                file,
                rowCounts,
                (stripe, id) ->
                        stripes.size() == rowCounts.length ? stripes.get(stripe).getColumn(id) : NONE);
    }

    static OrcZones ofRowGroups(Reader file, OrcProto.RowIndex[] indexes, long stripeRows) {
        long stride = file.getRowIndexStride();
        long[] rowCounts = new long[Math.toIntExact((stripeRows + stride - 1) / stride)];
        Arrays.setAll(rowCounts, group -> Math.min(stride, stripeRows - group * stride));
        return new OrcZones(
                file,
                rowCounts,
                (group, id) -> indexes[id] != null && indexes[id].getEntryCount() == rowCounts.length
                        ? indexes[id].getEntry(group).getStatistics()
                        : NONE);
    }

    @Override
    public int count() {
        return rowCounts.length;
    }

    @Override
    public @Nullable Column column(Field column) {
        int index = file.getSchema().getFieldNames().indexOf(column.name());
        if (index < 0 || !(column.type() instanceof ScalarType type)) {
            return null;
        }
        TypeDescription stored = file.getSchema().getChildren().get(index);
        VectorBuilder min = VectorBuilder.of(type);
        VectorBuilder max = VectorBuilder.of(type);
        boolean[] mayHoldNulls = new boolean[count()];
        boolean[] mayHoldValues = new boolean[count()];
        for (int zone = 0; zone < count(); zone++) {
            OrcProto.ColumnStatistics found = statistics.apply(zone, stored.getId());
            mayHoldNulls[zone] = !found.hasNumberOfValues() || found.getNumberOfValues() != rowCounts[zone];
            mayHoldValues[zone] = !found.hasNumberOfValues() || found.getNumberOfValues() != 0;
            if (!addBounds(stored.getCategory(), found, type, min, max)) {
                min.addNull();
                max.addNull();
            }
        }
        return new Column(min.build(), max.build(), mayHoldNulls, mayHoldValues);
    }

    private boolean addBounds(
            Category stored, OrcProto.ColumnStatistics found, ScalarType type, VectorBuilder min, VectorBuilder max) {
        switch (stored) {
            case BYTE, SHORT, INT, LONG -> {
                OrcProto.IntegerStatistics ints = found.getIntStatistics();
                return ints.hasMinimum()
                        && ints.hasMaximum()
                        && addUnits(
                                type,
                                BigDecimal.valueOf(ints.getMinimum()),
                                BigDecimal.valueOf(ints.getMaximum()),
                                min,
                                max);
            }
            case DATE -> {
                OrcProto.DateStatistics days = found.getDateStatistics();
                return days.hasMinimum()
                        && days.hasMaximum()
                        && addUnits(
                                type,
                                BigDecimal.valueOf(days.getMinimum()),
                                BigDecimal.valueOf(days.getMaximum()),
                                min,
                                max);
            }
            case DECIMAL -> {
                OrcProto.DecimalStatistics decimals = found.getDecimalStatistics();
                return file.getWriterVersion().includes(OrcFile.WriterVersion.ORC_517)
                        && isPlainNumber(decimals.getMinimum())
                        && isPlainNumber(decimals.getMaximum())
                        && addUnits(
                                type,
                                new BigDecimal(decimals.getMinimum()),
                                new BigDecimal(decimals.getMaximum()),
                                min,
                                max);
            }
            case STRING, VARCHAR -> {
                OrcProto.StringStatistics text = found.getStringStatistics();
                if (!file.getWriterVersion().includes(OrcFile.WriterVersion.HIVE_8732)
                        || !text.hasMinimum()
                        || !text.hasMaximum()) {
                    return false;
                }
                ((BytesBuilder) min).add(text.getMinimumBytes().toByteArray());
                ((BytesBuilder) max).add(text.getMaximumBytes().toByteArray());
                return true;
            }
            default -> {
                return false;
            }
        }
    }

    private static boolean isPlainNumber(String text) {
        return text.matches("-?[0-9]{1,39}(\\.[0-9]{1,39})?");
    }

    private static boolean addUnits(
            ScalarType type, BigDecimal low, BigDecimal high, VectorBuilder min, VectorBuilder max) {
        BigInteger least = low.setScale(type.scale(), RoundingMode.FLOOR).unscaledValue();
        BigInteger greatest = high.setScale(type.scale(), RoundingMode.CEILING).unscaledValue();
        if (least.compareTo(greatest) > 0
                || least.compareTo(Units.min(type)) < 0
                || greatest.compareTo(Units.max(type)) > 0) {
            return false;
        }
        Units.add(min, type, least);
        Units.add(max, type, greatest);
        return true;
    }
}
