package io.tarn.internal.formattable;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.cast.BatchCast;
import io.tarn.internal.cast.Cast;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.format.NameMatch;
import io.tarn.internal.format.ReadRequest;
import io.tarn.internal.format.ResidualFilter;
import io.tarn.internal.text.LineFormat;
import io.tarn.storage.ByteRange;
import io.tarn.storage.Location;
import io.tarn.types.DataType;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
        Batch partition = BinaryRow.toBatch(table.schema().partitionType(), List.of(piece.partition()));
        RowType stored = RowType.of(needed.fields().stream()
                .filter(column -> partition.type().find(column.name()) < 0)
                .distinct()
                .toList());
        BatchReader rows = files.format()
                .read(
                        table.storage().open(piece.file()),
                        files.columns(),
                        new ByteRange(piece.position(), piece.length()),
                        new ReadRequest(stored, onFile, Batch.DEFAULT_ROWS, names));
        UnaryOperator<Batch> check =
                files.format() instanceof LineFormat ? UnaryOperator.identity() : checkOf(stored, piece.file());
        @Nullable Vector[] constants = new Vector[needed.size()];
        return rows.map(check).map(batch -> {
            List<Vector> vectors = new ArrayList<>();
            for (int i = 0; i < needed.size(); i++) {
                String name = needed.field(i).name();
                Vector constant = constants[i];
                if (stored.find(name) < 0 && (constant == null || constant.size() != batch.rowCount())) {
                    constant = partition.column(name).take(new int[batch.rowCount()], 0, batch.rowCount(), null);
                    constants[i] = constant;
                }
                vectors.add(constant != null ? constant : batch.column(name));
            }
            return new Batch(needed, batch.rowCount(), vectors);
        });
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
