package io.tarn.internal.table;

import io.tarn.error.TarnException;
import io.tarn.internal.commit.Committer;
import io.tarn.internal.commit.Delta;
import io.tarn.internal.commit.Update;
import io.tarn.internal.compaction.CompactionOptions;
import io.tarn.internal.engine.EngineChecks;
import io.tarn.internal.engine.EngineOptions;
import io.tarn.internal.evolution.Transition;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.schema.SchemaEditor;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.store.LateWrite;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.CommitKind;
import io.tarn.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks changes against a table's schema and rows, and publishes the result as its next schema. */
public final class Alteration {
    private final TableStore store;
    private final TableSchema before;
    private final TableSchema after;
    private final Map<String, String> safeDefaults;

    /** Who must be able to write the altered table. */
    private enum Clients {
        TARN,
        ANY
    }

    private Alteration(TableStore store, List<SchemaChange> changes, Clients clients) {
        this.store = store;
        before = store.schema();
        TableSchema edited =
                SchemaEditor.apply(before, changes, store.environment().clock().millis());
        checkOptions(edited, changes, clients);
        // Only new sums get the safe default: the table's others stay as they are.
        safeDefaults =
                new LinkedHashMap<>(EngineOptions.withSafeDefaults(edited).options());
        safeDefaults
                .keySet()
                .removeAll(EngineOptions.withSafeDefaults(before).options().keySet());
        safeDefaults.entrySet().removeAll(edited.options().entrySet());
        after = edited.withOptions(safeDefaults);
    }

    /**
     * Alters a table that was just loaded.
     *
     * @return false if another schema was published first, so that the table must be loaded again
     */
    public static boolean attempt(Table table, List<SchemaChange> changes) {
        return attempt(table, changes, Clients.TARN);
    }

    /** Like {@link #attempt}, but a table with features that Tarn lacks may still get columns, comments and harmless options. */
    public static boolean attemptForAnyClient(Table table, List<SchemaChange> changes) {
        return attempt(table, changes, Clients.ANY);
    }

    private static boolean attempt(Table table, List<SchemaChange> changes, Clients clients) {
        try {
            return new Alteration(StoredTable.partsOf(table), changes, clients).run();
        } catch (TarnException e) {
            throw e.at("Cannot alter " + table.name());
        }
    }

    /**
     * Checks changes that someone else is to publish.
     *
     * @return the changes with the safe defaults that they call for; none if they would change nothing
     */
    public static List<SchemaChange> check(Table table, List<SchemaChange> changes) {
        try {
            return new Alteration(StoredTable.partsOf(table), changes, Clients.TARN).checked(changes);
        } catch (TarnException e) {
            throw e.at("Cannot alter " + table.name());
        }
    }

    private List<SchemaChange> checked(List<SchemaChange> changes) {
        if (after.equals(unchangedAs(after.id()))) {
            return List.of();
        }
        Transition transition = new Transition(store, before, after);
        if (!transition.isAlwaysSafe()) {
            store.policy().refuseUnlessEmpty("check its rows against the change");
        }
        checkFiles(transition);
        List<SchemaChange> all = new ArrayList<>(changes);
        safeDefaults.forEach((key, value) -> all.add(new SchemaChange.SetOption(key, value)));
        return all;
    }

    private void checkFiles(Transition transition) {
        LiveFiles live = LiveFiles.latest(store);
        transition.check(live);
        checkLevels(live);
    }

    private void checkOptions(TableSchema edited, List<SchemaChange> changes, Clients clients) {
        Map<String, String> given = new LinkedHashMap<>(edited.options());
        given.entrySet().removeAll(before.options().entrySet());
        TableOptions.check(given, edited);
        if (changes.stream().allMatch(SchemaChange.ResetOption.class::isInstance)
                && changes.stream()
                        .noneMatch(change -> EngineOptions.decidesMerge(((SchemaChange.ResetOption) change).key()))) {
            // Options that Tarn lacks can then be removed one at a time.
            return;
        }
        EngineChecks.check(edited);
        if (clients == Clients.TARN || !onlyAdds(edited, changes)) {
            TableFeatures.checkWritable(store.name(), edited);
        }
    }

    /** Options of unknown features may name columns, so those must stay as they are. */
    private boolean onlyAdds(TableSchema edited, List<SchemaChange> changes) {
        return changes.stream()
                        .noneMatch(change -> change instanceof SchemaChange.Drop
                                || change instanceof SchemaChange.Rename
                                || change instanceof SchemaChange.Retype)
                && TableFeatures.unbuiltOptions(before).equals(TableFeatures.unbuiltOptions(edited))
                && new Transition(store, before, edited).isAlwaysSafe();
    }

    private boolean run() {
        if (after.equals(unchangedAs(after.id()))) {
            return true;
        }
        Transition transition = new Transition(store, before, after);
        checkFiles(transition);
        if (!publish(after)) {
            return false;
        }
        if (!transition.isAlwaysSafe()) {
            shutOutOldWriters(transition);
        }
        return true;
    }

    private void checkLevels(LiveFiles live) {
        int levels = CompactionOptions.levels(after.options());
        int oldLevels = CompactionOptions.levels(before.options());
        if (levels == oldLevels || !after.hasPrimaryKey()) {
            return;
        }
        // That changelog is the difference from the top level, so the top must stay where it is.
        int limit = ChangeOptions.producer(after) == ChangeOptions.Producer.FULL_COMPACTION ? 1 : levels;
        if (live.all().stream().anyMatch(entry -> entry.file().level() >= limit)) {
            throw TarnException.invalidArgument("Its files are laid out in " + oldLevels
                    + " levels, and these options give it " + levels + ". Set 'num-levels' = '" + oldLevels + "' too.");
        }
    }

    /**
     * A writer may have looked at the schema just before it changed. An empty snapshot makes that writer lose its race and
     * look again. If it has won already, its files are checked now, and the change is taken back unless they fit.
     */
    private void shutOutOldWriters(Transition transition) {
        TableStore altered =
                TableStore.open(store.name(), store.paths().root(), store.schemas(), after, store.environment());
        Update barrier = live -> {
            try {
                transition.check(live);
            } catch (TarnException e) {
                if (!publish(unchangedAs(after.id() + 1))) {
                    throw e.at("The change was published and could not be taken back");
                }
                throw e;
            }
            return live.snapshot() == null
                    ? Optional.empty()
                    : Optional.of(new Delta(CommitKind.APPEND, List.of(), List.of(), null));
        };
        new Committer(altered).commit(barrier, () -> {});
    }

    private boolean publish(TableSchema schema) {
        SchemaStore schemas = store.schemas();
        if (!store.environment().publisher().exclusively(store, () -> schemas.publish(schema))) {
            return false;
        }
        // Left in the place of a table that was renamed or dropped, the schema would be a table by itself.
        if (!store.storage().fileExists(schemas.location(before.id()))
                && store.storage().fileExists(schemas.location(schema.id()))) {
            store.storage().delete(schemas.location(schema.id()));
            return false;
        }
        return new LateWrite(
                        store,
                        schemas.location(schema.id()),
                        root -> new SchemaStore(store.storage(), root)
                                .find(schema.id())
                                .equals(Optional.of(schema)))
                .stands();
    }

    /** The content of the earlier schema under another id. */
    private TableSchema unchangedAs(long id) {
        return new TableSchema(
                id,
                before.columns(),
                after.highestFieldId(),
                before.primaryKey(),
                before.partitionKeys(),
                before.options(),
                before.comment(),
                after.timeMillis());
    }
}
