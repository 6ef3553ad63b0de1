package io.tarn.bench.workload;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.engine.Query;
import java.util.List;
import java.util.stream.Stream;

/** Append writes and scans of ORC and Avro files, which must be no slower than Paimon's. */
final class OtherFormats {
    static final List<Workload> ALL =
            Stream.of("orc", "avro").flatMap(OtherFormats::workloads).toList();

    private OtherFormats() {}

    private static Stream<Workload> workloads(String format) {
        Recipe table = new Recipe(
                Recipe.emptyTable(shape -> Tables.append(shape).withOption("file.format", format)),
                Tables.APPENDED.step(),
                Tables.APPENDED.expected());
        return Stream.of(
                new Workload(format + "-append", "Append write, " + format, 1, table::timed),
                new Workload(format + "-scan", "Scan, all columns, " + format, 1, bench -> {
                    Checksum expected = table.expected().apply(bench);
                    return engine ->
                            Reads.read(engine, bench.table(engine, table), Query.of(bench.allColumns()), expected);
                }));
    }
}
