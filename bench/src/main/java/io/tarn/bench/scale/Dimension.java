package io.tarn.bench.scale;

import io.tarn.catalog.Catalog;
import io.tarn.data.BatchBuilder;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Table;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a table has many of. Every table has the key {@code part, id}, and a row's other columns hold its id. */
enum Dimension {
    COLUMNS(1000),
    PARTITIONS(10_000),
    SNAPSHOTS(10_000);

    private final int large;

    /** A table as it was made. Its ids count from 0. */
    record Subject(TableName name, int columns, int partitions, long snapshots, long rows) {}

    Dimension(int large) {
        this.large = large;
    }

    int large() {
        return large;
    }

    String noun() {
        return name().toLowerCase(Locale.ROOT);
    }

    Subject create(Catalog catalog, int count) {
        int columns = this == COLUMNS ? count : 4;
        int partitions = this == PARTITIONS ? count : 1;
        int rowsPerCommit = this == COLUMNS ? 5000 : 10 * partitions;
        RowType type = RowType.of(Stream.concat(
                        Stream.of("part", "id"), IntStream.range(2, columns).mapToObj(i -> "c" + i))
                .map(name -> Field.of(name, DataTypes.BIGINT))
                .toList());
        Table table = catalog.createTable(
                TableName.parse(noun() + count),
                TableDefinition.of(type)
                        .withPrimaryKey("part", "id")
                        .partitionedBy("part")
                        .withOption("bucket", "1")
                        .withOption("snapshot.num-retained.min", "1000000"));
        long rows = 0;
        long snapshots = 0;
        while (snapshots < (this == SNAPSHOTS ? count : 1)) {
            BatchBuilder batch = new BatchBuilder(table.schema().columns());
            for (int i = 0; i < rowsPerCommit; i++) {
                batch.add(row(columns, rows % partitions, rows++));
            }
            table.write(batch.build());
            snapshots = table.latestSnapshot().map(Snapshot::id).orElseThrow();
        }
        return new Subject(table.name(), columns, partitions, snapshots, rows);
    }

    static Object[] row(int columns, long partition, long id) {
        return IntStream.range(0, columns)
                .mapToObj(i -> i == 0 ? partition : id)
                .toArray();
    }
}
