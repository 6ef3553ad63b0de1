package io.tarn.internal.formattable;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.ConstantColumns;
import io.tarn.internal.format.NameMatch;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.internal.text.LineFormat;
import io.tarn.storage.ByteRange;
import io.tarn.storage.Location;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Reads files that anybody may have written, and adds the values of their partitions. */
final class PieceReader {
    private final FormatTable table;
    private final TableFiles files;
    private final RowType columns;
    private final Filter onFile;
    private final Filter onBoth;
    private final NameMatch names;

    PieceReader(FormatTable table, RowType columns, Filter filter) {
        this.table = table;
        this.columns = columns;
        files = TableFiles.of(table.schema());
        Filter onRows = filter.beyond(table.schema().partitionKeys());
        onFile = onRows.on(files.columns().names());
        onBoth = onRows.beyond(files.columns().names());
        names = hasTwins(files.columns()) ? NameMatch.EXACT : NameMatch.ANY_CASE;
    }

    /** Whether some names differ only in letter case. */
    private static boolean hasTwins(DataType type) {
        return (type instanceof RowType row
                        && row.names().stream()
                                        .map(name -> name.toLowerCase(Locale.ROOT))
                                        .distinct()
                                        .count()
                                < row.size())
                || type.children().stream().anyMatch(PieceReader::hasTwins);
    }

    BatchReader read(FormatSplit.Piece piece) {
        return ResidualFilter.read(columns, onBoth, needed -> read(piece, needed));
    }

    private BatchReader read(FormatSplit.Piece piece, RowType needed) {
        ConstantColumns partition = new ConstantColumns(
                needed, BinaryRow.toBatch(table.schema().partitionType(), List.of(piece.partition())));
        RowType stored = RowType.of(
                partition.storedColumns().fields().stream().distinct().toList());
        int[] order = stored.indexesOf(partition.storedColumns().names());
        BatchReader rows = files.format()
                .read(
                        table.storage().open(piece.file()),
                        files.columns(),
                        new ByteRange(piece.position(), piece.length()),
                        new ReadRequest(stored, onFile, Batch.DEFAULT_ROWS, names));
        UnaryOperator<Batch> check =
                files.format() instanceof LineFormat ? UnaryOperator.identity() : checkOf(stored, piece.file());
        return rows.map(check).map(batch -> partition.addTo(batch.select(order)));
    }

    /** The columnar readers take a file's word that its text is UTF-8, and give nulls for a column that it lacks. */
    private static UnaryOperator<Batch> checkOf(RowType stored, Location file) {
        List<Cast> texts = stored.children().stream().map(Cast::checkingText).toList();
        BatchCast notNull = BatchCast.byPosition(stored.withNullableFields(), stored);
        return batch -> {
            for (int i = 0; i < texts.size(); i++) {
                String column = stored.field(i).name();
                texts.get(i).apply(batch.column(i), row -> file + ", column " + column);
            }
            return notNull.apply(batch, row -> file.toString());
        };
    }
}
