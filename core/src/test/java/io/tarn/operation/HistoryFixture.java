package io.tarn.operation;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.Catalogs;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableSchema;
import io.tarn.storage.FileStatus;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.Rows;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

/** A table on observed storage, with a clock that tests move. */
abstract class HistoryFixture {
    static final Map<String, String> ONLY_LATEST =
            Map.of("snapshot.num-retained.min", "1", "snapshot.num-retained.max", "1", "snapshot.expire.limit", "1000");

    @TempDir
    Path warehouse;

    final ObservedStorage storage = new ObservedStorage();
    private Duration elapsed = Duration.ZERO;

    private final Clock clock = new Clock() {
        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return Clock.offset(Clock.system(zone), elapsed);
        }

        @Override
        public Instant instant() {
            return Instant.now().plus(elapsed);
        }
    };

    final void pass(Duration time) {
        elapsed = elapsed.plus(time);
    }

    final Instant now() {
        return clock.instant();
    }

    final Catalog catalog() {
        return Catalogs.open(
                Map.of("warehouse", warehouse.toString()),
                new Environment(storage, Workers.shared(), new MemoryBudget(256 << 20, 2), clock));
    }

    /** The table with nothing cached. */
    final Table table() {
        return catalog().table(NAME);
    }

    final Table branch(String name) {
        return catalog().table(NAME.onBranch(name));
    }

    final History history() {
        return History.of(table());
    }

    final Path directory() {
        return warehouse.resolve("default.db/t");
    }

    final List<String> files() {
        return TableFixtures.filesIn(directory());
    }

    final Table create(String... options) {
        return catalog().createTable(NAME, TableFixtures.keyValue(options));
    }

    static void put(Table table, int key, String value) {
        TableFixtures.insert(table, row(key, value));
    }

    static void overwrite(Table table, int key, String value) {
        table.newCommit()
                .add(TableFixtures.prepare(table, TableFixtures.batch(table, row(key, value))))
                .overwriteAll()
                .commit();
    }

    /** The rows in short, as "1=a 2=b". */
    static String text(Scan scan) {
        return Rows.readAll(scan.read()).stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("=")))
                .sorted()
                .collect(Collectors.joining(" "));
    }

    static long[] snapshotIds(Table table) {
        return StoredTable.partsOf(table).snapshots().ids();
    }

    static Upkeep.Expired expireAll(Table table) {
        return Upkeep.of(table.withOptions(ONLY_LATEST)).expireSnapshots();
    }

    final List<FileStatus> removeOrphans(Table table) {
        return Upkeep.of(table).removeOrphanFiles(now().plusSeconds(60), Upkeep.Writers.STOPPED);
    }

    /** Stores the next schema, with one more column. */
    static void addColumn(Table table, String name) {
        TableSchema old = table.schema();
        List<Field> fields = new ArrayList<>(old.columns().fields());
        int id = old.highestFieldId() + 1;
        fields.add(Field.of(id, name, DataTypes.STRING));
        StoredTable.partsOf(table)
                .schemas()
                .publish(new TableSchema(
                        old.id() + 1,
                        RowType.of(fields),
                        id,
                        old.primaryKey(),
                        old.partitionKeys(),
                        old.options(),
                        null,
                        0));
    }

    /** Runs an action once, before the first storage call of a kind on a path that holds some text. */
    final void before(String operation, String path, Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        storage.listen((called, location, moment) -> {
            if (called.equals(operation) && location.path().contains(path) && !done.getAndSet(true)) {
                action.run();
            }
        });
    }

    /**
     * Runs an action on a copy of the table as it is now, once for each of its storage calls, with that call and all later
     * ones failing.
     */
    final void crashAtEachCall(Runnable action, Runnable check) throws IOException {
        Map<String, byte[]> saved = new HashMap<>();
        for (String file : files()) {
            saved.put(file, Files.readAllBytes(directory().resolve(file)));
        }
        boolean crashed = true;
        for (int allowed = 0; crashed; allowed++) {
            for (String file : files()) {
                Files.delete(directory().resolve(file));
            }
            for (Map.Entry<String, byte[]> file : saved.entrySet()) {
                Files.write(directory().resolve(file.getKey()), file.getValue());
            }
            AtomicInteger left = new AtomicInteger(allowed);
            storage.listen((operation, location, moment) -> {
                if (moment == ObservedStorage.Moment.BEFORE && left.getAndDecrement() <= 0) {
                    throw new TarnException(ErrorCode.STORAGE, "Crashed at " + operation + " " + location);
                }
            });
            try {
                action.run();
            } catch (TarnException e) {
                assertThat(e).hasMessageContaining("Crashed");
            }
            crashed = left.get() < 0;
            storage.listen((operation, location, moment) -> {});
            check.run();
        }
    }
}
