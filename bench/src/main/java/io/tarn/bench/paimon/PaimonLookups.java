package io.tarn.bench.paimon;

import io.tarn.bench.data.Checksum;
import io.tarn.bench.engine.Lookups;
import io.tarn.bench.engine.Unchecked;
import io.tarn.data.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.query.LocalTableQuery;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;

/** Paimon's local query copies whole files before its first answer, so a cold lookup is a filtered read instead. */
final class PaimonLookups implements Lookups {
    @Override
    public Supplier<Checksum> cold(Path warehouse, Batch keys) {
        RowPage page = new RowPage(keys);
        RowType keyType = PaimonTypes.rowType(keys.type());
        return () -> Unchecked.call(() -> {
            List<Checksum> sums = new ArrayList<>();
            for (InternalRow key : page) {
                FileStoreTable table = PaimonTables.open(warehouse);
                ReadBuilder read = table.newReadBuilder().withFilter(equalTo(table.rowType(), keyType, key));
                sums.add(ReaderSums.of(
                        read.newRead()
                                .executeFilter()
                                .createReader(read.newScan().plan()),
                        table.rowType(),
                        null));
            }
            return Checksum.total(sums.get(0).sums().size(), sums);
        });
    }

    private static Predicate equalTo(RowType columns, RowType keyType, InternalRow key) {
        List<Predicate> parts = new ArrayList<>();
        for (int i = 0; i < keyType.getFieldCount(); i++) {
            Object value = InternalRowUtils.get(key, i, keyType.getTypeAt(i));
            parts.add(new PredicateBuilder(columns)
                    .equal(columns.getFieldIndex(keyType.getField(i).name()), value));
        }
        return PredicateBuilder.and(parts);
    }

    @Override
    public Session warm(Path warehouse, Batch keys) {
        RowPage page = new RowPage(keys);
        FileStoreTable table = Unchecked.call(() -> PaimonTables.open(warehouse));
        IOManager files = IOManager.create(String.valueOf(warehouse.getParent()));
        LocalTableQuery query = table.newLocalTableQuery().withIOManager(files);
        for (Split split : table.newReadBuilder().newScan().plan().splits()) {
            DataSplit data = (DataSplit) split;
            query.refreshFiles(data.partition(), data.bucket(), List.of(), data.dataFiles());
        }
        int buckets = table.coreOptions().bucket();
        return new Session() {
            @Override
            public Checksum lookUpAll() {
                ReaderSums sums = new ReaderSums(table.rowType(), null);
                Unchecked.run(() -> {
                    for (InternalRow key : page) {
                        sums.addRow(query.lookup(BinaryRow.EMPTY_ROW, Math.abs(key.hashCode() % buckets), key));
                    }
                });
                return sums.checksum();
            }

            @Override
            public void close() {
                Unchecked.run(() -> {
                    query.close();
                    files.close();
                });
            }
        };
    }
}
