package io.tarn.bench.tarn;

import static java.util.Objects.requireNonNull;

import io.tarn.Tarn;
import io.tarn.bench.engine.Engine;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchReader;
import java.util.Map;

/** A process that prints the first value of the table in the given warehouse. */
public final class TarnFirstRow {
    private TarnFirstRow() {}

    public static void main(String[] args) {
        try (Catalog catalog = Tarn.catalog(Map.of("warehouse", args[0]));
                BatchReader reader = catalog.table(Engine.TABLE).newScan().read()) {
            System.out.println(requireNonNull(reader.next()).row(0).get(0));
        }
    }
}
