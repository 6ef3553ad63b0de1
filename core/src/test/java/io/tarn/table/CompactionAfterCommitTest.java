package io.tarn.table;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.catalog;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.options;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.data.RowKind;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.testing.Changelogs;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.Warehouses;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The compaction that follows a commit may lose a race or fail. The commit stands. */
final class CompactionAfterCommitTest {
    @TempDir
    Path warehouse;

    private final ObservedStorage storage = new ObservedStorage();

    private Table create(String options) {
        return catalog(warehouse, storage, new MemoryBudget(1 << 30, 2))
                .createTable(NAME, keyValue("bucket", "1").withOptions(options(options)));
    }

    /** Acts just before the next write's second publication, which is that of its compaction. */
    private AtomicInteger beforeCompactionIsPublished(Runnable action) {
        AtomicInteger publications = new AtomicInteger();
        storage.listen((operation, location, moment) -> {
            if (operation.equals("createExclusively")
                    && moment == ObservedStorage.Moment.BEFORE
                    && publications.incrementAndGet() == 2) {
                action.run();
            }
        });
        return publications;
    }

    @Test
    void aCompactionThatLosesIsDropped() {
        Table table = create("full-compaction.delta-commits=1");
        insert(table, row(1, "a"));
        AtomicInteger publications = beforeCompactionIsPublished(
                () -> catalog(warehouse).table(NAME).planCompaction().run());

        insert(table, row(1, "b"), row(2, "c"));

        assertThat(publications).hasValue(2);
        assertThat(read(table)).containsExactly(row(1, "b"), row(2, "c"));
        assertThat(Warehouses.faultsOf(table)).isEmpty();
    }

    @Test
    void aLookupThatLosesIsRedoneBeforeTheWriteReturns() {
        Table table = create("deletion-vectors.enabled=true changelog-producer=lookup");
        insert(table, row(1, "a"), row(2, "b"));
        insert(table, row(2, "c"));
        // The rival rewrites the older files, and knows nothing of the new one.
        Compaction rival = catalog(warehouse).table(NAME).planCompaction();
        long before = Changelogs.latestId(table);
        AtomicInteger publications = beforeCompactionIsPublished(rival::run);

        insert(table, row(1, "d"));

        assertThat(publications).hasValue(3);
        assertThat(read(table)).containsExactlyInAnyOrder(row(1, "d"), row(2, "c"));
        assertThat(Changelogs.after(table, before))
                .containsExactly(row(RowKind.UPDATE_BEFORE, 1, "a"), row(RowKind.UPDATE_AFTER, 1, "d"));
        assertThat(Warehouses.faultsOf(table)).isEmpty();
    }

    @Test
    void aFailureThatLeavesRowsHiddenSaysThatTheyAreCommitted() {
        Table table = create("deletion-vectors.enabled=true");
        insert(table, row(1, "a"));
        String compactions = "snapshot-" + (Changelogs.latestId(table) + 2);
        storage.listen((operation, location, moment) -> {
            if (operation.equals("createExclusively") && location.name().equals(compactions)) {
                throw new TarnException(ErrorCode.STORAGE, "The disk is full.");
            }
        });

        assertFails(ErrorCode.COMMITTED_UNSEEN, () -> insert(table, row(1, "b")), "do not write them again", "full");

        assertThat(read(table)).containsExactly(row(1, "a"));
        catalog(warehouse).table(NAME).planCompaction().run();
        assertThat(read(table)).containsExactly(row(1, "b"));
    }
}
