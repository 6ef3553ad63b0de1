package io.tarn.bench.paimon;

import io.tarn.bench.engine.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.JsonSerdeUtil;

/** The least that a program needs to do the jobs of the {@code tarn} command with Paimon, on all cores. */
public final class PaimonMain {
    private PaimonMain() {}

    /** Takes a command, a warehouse, and then a directory to export to, or a file with its columns and key. */
    public static void main(String[] args) throws Exception {
        Path warehouse = Path.of(args[1]);
        switch (args[0]) {
            case "load" -> load(warehouse, args);
            case "export" -> export(warehouse, Path.of(args[2]));
            case "compact" -> PaimonTables.compact(warehouse);
            case "first-row" -> printFirstValue(warehouse);
            case "train" -> {
                load(warehouse, args);
                load(warehouse, args);
                export(warehouse, warehouse);
                PaimonTables.compact(warehouse);
                printFirstValue(warehouse);
            }
            default -> throw new IllegalArgumentException("Unknown command: " + args[0]);
        }
    }

    /** Each core decodes the file and keeps its bucket's rows, which spares copying rows from thread to thread. */
    private static void load(Path warehouse, String[] args) throws Exception {
        RowType type = (RowType) JsonSerdeUtil.fromJson(args[3], DataType.class);
        List<String> key = List.of(args[4].split(","));
        Map<String, String> options = Map.of("bucket", Integer.toString(Threads.CORES));
        PaimonTables.createIfMissing(warehouse, new Schema(type.getFields(), List.of(), key, options, null));
        PaimonWriters.commitOnce(warehouse, PaimonTables.open(warehouse), (writer, bucket) -> {
            try (var rows = PaimonParquet.open(Path.of(args[2]), type).toCloseableIterator()) {
                while (rows.hasNext()) {
                    InternalRow row = rows.next();
                    if (writer.getBucket(row) == bucket) {
                        writer.write(row, bucket);
                    }
                }
            }
        });
    }

    /** Writes a file for each split, since Paimon cannot put more than one core to work on a file. */
    private static void export(Path warehouse, Path directory) throws Exception {
        ReadBuilder read = PaimonTables.newRead(PaimonTables.open(warehouse));
        List<Split> splits = read.newScan().plan().splits();
        Threads.map(splits.size(), Threads.CORES, index -> {
            Path file = directory.resolve("part-" + index + ".parquet");
            PaimonParquet.write(read.newRead().createReader(splits.get(index)), read.readType(), file);
            return file;
        });
    }

    private static void printFirstValue(Path warehouse) throws Exception {
        FileStoreTable table = PaimonTables.open(warehouse);
        ReadBuilder read = table.newReadBuilder();
        try (RecordReader<InternalRow> reader =
                read.newRead().createReader(read.newScan().plan())) {
            InternalRow row = reader.readBatch().next();
            System.out.println(InternalRow.createFieldGetter(table.rowType().getTypeAt(0), 0)
                    .getFieldOrNull(row));
        }
    }
}
