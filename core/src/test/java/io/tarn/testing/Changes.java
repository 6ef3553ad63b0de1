package io.tarn.testing;

import io.tarn.data.BatchReader;
import io.tarn.data.RowKind;
import io.tarn.table.ChangeStream;
import io.tarn.table.Split;
import io.tarn.table.StreamScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads rows together with their kinds. */
public final class Changes {
    private Changes() {}

    /** Reads to the end and closes the reader. Each row is its {@link RowKind}, then its values. */
    public static List<List<Object>> readAll(BatchReader reader) {
        List<List<Object>> rows = new ArrayList<>();
        reader.drainTo(batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                rows.add(Changelogs.withKind(batch.kind(row), batch.row(row)));
            }
        });
        return rows;
    }

    /** All that a stream has now. Its splits are shipped before they are read. */
    public static List<List<Object>> drain(StreamScan scan, ChangeStream stream) {
        List<List<Object>> rows = new ArrayList<>();
        for (Optional<ChangeStream.Step> step = stream.next(); step.isPresent(); step = stream.next()) {
            for (Split split : step.get().splits()) {
                rows.addAll(readAll(scan.read(TableFixtures.shipped(split, Split.class))));
            }
        }
        return rows;
    }

    /** In short and in order, as "+I 1=a, -D 2=b". */
    public static String text(List<List<Object>> changes) {
        return changes.stream()
                .map(change -> List.of("+I ", "-U ", "+U ", "-D ").get(((RowKind) change.get(0)).code())
                        + change.stream().skip(1).map(String::valueOf).collect(Collectors.joining("=")))
                .collect(Collectors.joining(", "));
    }
}
