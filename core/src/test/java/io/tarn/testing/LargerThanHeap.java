package io.tarn.testing;

import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.Tarn;
import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.table.Table;
import io.tarn.table.TableWriter;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Sorts, merges and compacts runs that are each larger than the heap of a {@link ChildJvm}, with default options. */
public final class LargerThanHeap {
    private static final int KEYS = 150_000;
    private static final int RUNS = 2;
    private static final String FILLER = "x".repeat(2000);

    private LargerThanHeap() {}

    public static void run(Map<String, String> options) throws IOException {
        try (ChildJvm child = new ChildJvm(LargerThanHeap.class, options)) {
            child.readUntil("verified");
        }
    }

    public static void main(String[] arguments) {
        assertThat((long) KEYS * FILLER.length())
                .isGreaterThan(Runtime.getRuntime().maxMemory());
        try (Catalog catalog = Tarn.catalog(ChildJvm.optionsIn(arguments))) {
            Table table = catalog.createTable(NAME, keyValue("bucket", "1", "write-only", "true"));
            for (int run = 1; run <= RUNS; run++) {
                writeShuffled(table, run);
            }
            verify(table);
            assertThat(table.planCompaction().run().snapshot()).isPresent();
            verify(table);
        }
        System.out.println("verified");
    }

    private static void writeShuffled(Table table, int run) {
        try (TableWriter writer = table.newWriter()) {
            for (int first = 0; first < KEYS; first += 1000) {
                BatchBuilder rows = new BatchBuilder(table.schema().columns());
                for (int i = first; i < first + 1000; i++) {
                    int key = i * 7919 % KEYS;
                    rows.add(key, value(key, run));
                }
                writer.write(rows.build());
            }
            table.newCommit().add(writer.prepareCommit()).commit();
        }
    }

    private static void verify(Table table) {
        AtomicInteger next = new AtomicInteger();
        table.newScan()
                .read()
                .drainTo(batch -> batch.rows().forEach(row -> {
                    int key = next.getAndIncrement();
                    assertThat(row).isEqualTo(Rows.row(key, value(key, RUNS)));
                }));
        assertThat(next).hasValue(KEYS);
    }

    private static String value(int key, int run) {
        return key + FILLER + run;
    }
}
