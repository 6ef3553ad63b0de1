package io.tarn.table;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.options;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.BatchBuilder;
import io.tarn.data.RowKind;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.testing.ObservedStorage;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Merges of more runs than fit in memory. */
final class BoundedMergeTest {
    private static final int RUNS = 12;
    private static final int KEYS = 3001;

    @TempDir
    Path warehouse;

    private final ObservedStorage storage = new ObservedStorage();

    private Table withRuns(String name, String options, long heapBytes) {
        TableDefinition definition = TableDefinition.of(
                        Field.of("k", DataTypes.INT), Field.of("v", DataTypes.BIGINT), Field.of("at", DataTypes.INT))
                .withPrimaryKey("k");
        for (Map.Entry<String, String> option :
                options("bucket=1 write-only=true " + options).entrySet()) {
            definition = definition.withOption(option.getKey(), option.getValue());
        }
        Table table = catalog(warehouse, storage, new MemoryBudget(heapBytes, 1))
                .createTable(TableName.parse(name), definition);
        Random random = new Random(1);
        for (int run = 0; run <= RUNS; run++) {
            BatchBuilder rows = new BatchBuilder(table.schema().columns());
            for (int k = 0; k < KEYS; k++) {
                boolean deletes = run > 0 && options.contains("on-delete") && random.nextInt(8) == 0;
                Long value = deletes || random.nextBoolean() ? null : Long.valueOf(random.nextInt(100));
                rows.addRow(deletes ? RowKind.DELETE : RowKind.INSERT, row(k, value, random.nextInt(50)));
            }
            table.write(rows.build());
            if (run == 0) {
                table.planCompaction().run();
            }
        }
        return table;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "merge-engine=aggregation fields.v.aggregate-function=sum aggregation.remove-record-on-delete=true changelog-producer=lookup",
                "merge-engine=partial-update partial-update.remove-record-on-delete=true deletion-vectors.enabled=true",
                "merge-engine=partial-update sequence.field=at"
            })
    void aSmallHeapOpensFewRunsAndChangesNoResult(String options) {
        Table roomy = withRuns("roomy", options, 1 << 30);
        Table tight = withRuns("tight", options, 1 << 20);
        roomy.planCompaction().run();
        AtomicInteger mostOpen = new AtomicInteger();
        storage.listen((operation, location, moment) -> mostOpen.accumulateAndGet(storage.openFiles(), Math::max));
        tight.planCompaction().run();

        assertThat(mostOpen.get()).isBetween(2, RUNS / 2);
        assertThat(read(tight)).hasSizeGreaterThan(KEYS / 2).isEqualTo(read(roomy));
    }
}
