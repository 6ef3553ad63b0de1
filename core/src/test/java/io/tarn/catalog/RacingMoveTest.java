package io.tarn.catalog;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static io.tarn.testing.TableFixtures.insert;
import static io.tarn.testing.TableFixtures.keyValue;
import static io.tarn.testing.TableFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.schema.TableName;
import io.tarn.table.Table;
import io.tarn.testing.MemoryObjects;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.Warehouses;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** Renames and drops on an object store, with another process's step at each of their storage calls. */
final class RacingMoveTest {
    private static final TableName OTHER = TableName.parse("u");
    private static final List<Object> FIRST = row(1, "first");
    private static final List<Object> SECOND = row(2, "second");

    /** Two processes with one table. Each takes the other for dead at once, which is the worst case. */
    private static final class Race {
        final ObservedStorage own = new ObservedStorage(new MemoryObjects());
        final ObservedStorage rivals = new ObservedStorage(new MemoryObjects());
        final Map<String, String> options = Warehouses.files(MemoryObjects.newBucket());
        final Catalog catalog = Warehouses.open(options, own);
        final Catalog rival = Warehouses.open(options, rivals);

        Race() {
            own.age(Duration.ofMinutes(1));
            rivals.age(Duration.ofMinutes(1));
            insert(catalog.createTable(NAME, keyValue()), FIRST);
        }

        /** Returns whether the call was reached. */
        AtomicBoolean atCall(int call, String ofOperation, Runnable step) {
            AtomicInteger left = new AtomicInteger(call);
            AtomicBoolean reached = new AtomicBoolean();
            // Changes of names share a monitor in one JVM, so a copying thread cannot stand in for the rival.
            Thread caller = Thread.currentThread();
            own.listen((operation, location, moment) -> {
                if (Thread.currentThread().equals(caller)
                        && operation.startsWith(ofOperation)
                        && left.getAndDecrement() == 0) {
                    reached.set(true);
                    step.run();
                }
            });
            return reached;
        }

        List<List<Object>> rows(TableName name) {
            assertThat(Warehouses.faultsOf(rival.table(name))).isEmpty();
            return read(rival.table(name));
        }

        void assertHas(TableName name, Optional<ErrorCode> commit) {
            List<List<List<Object>>> allowed = commit.isEmpty()
                    ? List.of(List.of(FIRST, SECOND))
                    : commit.get() == ErrorCode.COMMIT_UNKNOWN
                            ? List.of(List.of(FIRST), List.of(FIRST, SECOND))
                            : List.of(List.of(FIRST));
            assertThat(rival.listTables("default")).containsExactly(name.table());
            assertThat(rows(name)).as("%s", commit).isIn(allowed);
        }
    }

    private static Optional<ErrorCode> failureOf(Runnable step) {
        try {
            step.run();
            return Optional.empty();
        } catch (TarnException e) {
            return Optional.of(e.code());
        }
    }

    /** Runs a trial for call 0, 1 and so on, until it says that there was no such call. */
    private static void forEachCall(IntPredicate trial) {
        int call = 0;
        while (trial.test(call)) {
            call++;
        }
        assertThat(call).isGreaterThan(3);
    }

    @Test
    void aCommitDuringARenameGoesAlongOrIsRefused() {
        Set<Optional<ErrorCode>> seen = new HashSet<>();
        forEachCall(call -> {
            Race race = new Race();
            Table table = race.rival.table(NAME);
            List<Optional<ErrorCode>> commit = new ArrayList<>();
            race.atCall(call, "", () -> commit.add(failureOf(() -> insert(table, SECOND))));
            race.catalog.renameTable(NAME, OTHER);
            commit.forEach(outcome -> race.assertHas(OTHER, outcome));
            seen.addAll(commit);
            assertThat(read(race.rival.createTable(NAME, keyValue()))).isEmpty();
            return !commit.isEmpty();
        });
        assertThat(seen)
                .contains(Optional.empty(), Optional.of(ErrorCode.COMMIT_CONFLICT))
                .doesNotContain(Optional.of(ErrorCode.COMMIT_UNKNOWN));
    }

    @Test
    void aRenameDuringACommitLosesNothingThatIsAcknowledged() {
        forEachCall(call -> {
            Race race = new Race();
            Table table = race.catalog.table(NAME);
            AtomicBoolean reached = race.atCall(call, "", () -> race.rival.renameTable(NAME, OTHER));
            Optional<ErrorCode> commit = failureOf(() -> insert(table, SECOND));
            race.assertHas(reached.get() ? OTHER : NAME, commit);
            if (reached.get()) {
                assertThat(failureOf(() -> race.rival.createTable(NAME, keyValue())))
                        .as("call %d: %s", call, commit)
                        .isEmpty();
            }
            return reached.get();
        });
    }

    @Test
    void aCommitThatMeetsAHalfDoneRenameFindsOutWhetherItWentAlong() {
        Set<Optional<ErrorCode>> seen = new HashSet<>();
        forEachCall(call -> {
            Race race = new Race();
            AtomicInteger left = new AtomicInteger(call);
            race.rivals.listen((operation, location, moment) -> {
                if (left.getAndDecrement() <= 0) {
                    throw new TarnException(ErrorCode.STORAGE, "The process died.");
                }
            });
            Table table = race.catalog.table(NAME);
            race.atCall(0, "createExclusively", () -> failureOf(() -> race.rival.renameTable(NAME, OTHER)));
            Optional<ErrorCode> commit = failureOf(() -> insert(table, SECOND));
            race.rivals.listen((operation, location, moment) -> {});
            boolean isRenamed = race.rival.tableExists(OTHER);
            race.assertHas(isRenamed ? OTHER : NAME, commit);
            if (isRenamed) {
                seen.add(commit);
            }
            return left.get() < 0;
        });
        assertThat(seen).contains(Optional.empty(), Optional.of(ErrorCode.COMMIT_CONFLICT));
    }

    @Test
    void ofARenameAndACreationOfItsTargetAtMostOneWins() {
        forEachCall(call -> {
            Race race = new Race();
            List<Optional<ErrorCode>> creation = new ArrayList<>();
            AtomicBoolean reached = race.atCall(
                    call,
                    "",
                    () -> creation.add(failureOf(() -> insert(race.rival.createTable(OTHER, keyValue()), SECOND))));
            boolean isRenamed =
                    failureOf(() -> race.catalog.renameTable(NAME, OTHER)).isEmpty();
            assertThat(race.rows(isRenamed ? OTHER : NAME)).as("call %d", call).containsExactly(FIRST);
            assertThat(race.rival.tableExists(NAME)).isEqualTo(!isRenamed);
            if (creation.contains(Optional.<ErrorCode>empty())) {
                assertThat(race.rows(OTHER)).as("call %d", call).containsExactly(SECOND);
            }
            return reached.get();
        });
    }

    @Test
    void ofTwoRenamesOfOneTableOneWins() {
        TableName third = TableName.parse("w");
        forEachCall(call -> {
            Race race = new Race();
            List<Optional<ErrorCode>> rivals = new ArrayList<>();
            AtomicBoolean reached =
                    race.atCall(call, "", () -> rivals.add(failureOf(() -> race.rival.renameTable(NAME, third))));
            boolean wins =
                    failureOf(() -> race.catalog.renameTable(NAME, OTHER)).isEmpty();
            assertThat(rivals.contains(Optional.<ErrorCode>empty()))
                    .as("call %d", call)
                    .isEqualTo(!wins);
            race.assertHas(wins ? OTHER : third, Optional.of(ErrorCode.COMMIT_CONFLICT));
            return reached.get();
        });
    }

    @Test
    void aSlowDropSparesTheNextTableOfItsName() {
        forEachCall(call -> {
            Race race = new Race();
            List<Optional<ErrorCode>> creation = new ArrayList<>();
            AtomicBoolean reached = race.atCall(
                    call,
                    "list",
                    () -> creation.add(failureOf(() -> insert(race.rival.createTable(NAME, keyValue()), SECOND))));
            race.catalog.dropTable(NAME);
            if (creation.contains(Optional.<ErrorCode>empty())) {
                assertThat(race.rows(NAME)).containsExactly(SECOND);
            }
            return reached.get();
        });
    }
}
