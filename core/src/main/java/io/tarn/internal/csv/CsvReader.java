package io.tarn.internal.csv;

import io.tarn.data.Batch;
import io.tarn.data.BatchReader;
import io.tarn.data.Vector;
import io.tarn.internal.cast.Cast;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some chunks of a CSV file as typed batches. Text columns stay views of the file's bytes. */
public final class CsvReader implements BatchReader {
    private final CellReader cells;
    private final RowType type;
    private final List<Cast> parsers = new ArrayList<>();

    CsvReader(CellReader cells, RowType columns, List<DataType> types) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            boolean text = types.get(i).kind().isText();
            fields.add(columns.field(i)
                    .withType(text ? DataTypes.STRING : types.get(i).withNullable(true)));
            parsers.add(text ? Cast.IDENTITY : new CellParser(types.get(i)));
        }
        this.cells = cells;
        this.type = RowType.of(fields);
    }

    /** The type of the batches. */
    public RowType type() {
        return type;
    }

    @Override
    public @Nullable Batch next() {
        Batch text = cells.next();
        if (text == null) {
            return null;
        }
        Vector[] columns = new Vector[type.size()];
        for (int i = 0; i < columns.length; i++) {
            String name = type.field(i).name();
            columns[i] = parsers.get(i).apply(text.column(i), row -> placeOfRow(row) + ", column " + name);
        }
        return new Batch(type, text.rowCount(), List.of(columns));
    }

    /** Names the file and line of a row of the latest batch. It is slow, and meant for errors. */
    public String placeOfRow(int row) {
        return cells.placeOfRow(row);
    }

    @Override
    public void close() {
        cells.close();
    }
}
