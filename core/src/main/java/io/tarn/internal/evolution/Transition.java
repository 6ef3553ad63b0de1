package io.tarn.internal.evolution;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's step from one schema to a later one, and what that demands of its files. */
public final class Transition {
    private final TableStore store;
    private final TableSchema before;
    private final OptionChanges options;
    private final ValueProof values;
    private final boolean dropsKey;

    public Transition(TableStore store, TableSchema before, TableSchema after) {
        this.store = store;
        this.before = before;
        options = new OptionChanges(store, before, after);
        values = new ValueProof(store, before, after, ValueProof.Purpose.KEEP);
        dropsKey = before.hasPrimaryKey() && !after.hasPrimaryKey();
    }

    /** Whether no rows written under the earlier schema could object to it. */
    public boolean isAlwaysSafe() {
        return !dropsKey && options.firstSensitive().isEmpty() && values.isAlwaysSafe();
    }

    /** Refuses the step if it would change or lose a row. Each file is read at most once, over all calls. */
    public void check(LiveFiles live) {
        if (live.snapshot() != null) {
            List<ManifestEntry> files = live.all();
            if (dropsKey && !files.isEmpty()) {
                throw TarnException.invalidArgument(
                        "Only an empty table can lose its primary key. Copy the rows into a new table.");
            }
            options.check(files, live.indexFiles());
            values.check(files);
        }
    }

    /** Refuses, as a conflict, a commit's new files that were written under an older schema and do not fit the latest. */
    public static void checkLateFiles(TableStore store, List<ManifestEntry> entries, TableSchema latest) {
        Map<String, ManifestEntry> removed = new HashMap<>();
        Map<Long, List<ManifestEntry>> late = new HashMap<>();
        for (ManifestEntry entry : entries) {
            if (entry.kind() == ManifestEntry.Kind.DELETE) {
                removed.put(entry.file().name(), entry);
            } else if (removed.remove(entry.file().name()) == null
                    && entry.file().schemaId() != latest.id()) {
                late.computeIfAbsent(entry.file().schemaId(), id -> new ArrayList<>())
                        .add(entry);
            }
        }
        // The committer's own options count too: they decided what it moves, and whether it compacts afterwards.
        late.putIfAbsent(store.schema().id(), List.of());
        late.forEach((id, files) ->
                new Transition(store, store.schemas().read(id), latest).checkLate(files, removed.values()));
    }

    /** Refuses uncommitted files whose rows would change if a handle with another schema wrote them again. */
    public static void checkRewritable(TableStore store, List<ManifestEntry> files) {
        TableSchema own = store.schemas().read(store.schema().id());
        if (files.stream().anyMatch(entry -> entry.file().schemaId() > own.id())) {
            throw new Transition(store, own, own).conflict("The rows were written with a newer one.", null);
        }
        if (own.id() > 0) {
            checkLateFiles(store, files, own);
        }
    }

    /** Refuses to make a snapshot the latest again if the schema has since changed in a way that its rows do not allow. */
    public static void checkRestorable(TableStore store, Snapshot target) {
        TableSchema latest = store.schemas().latest().orElse(store.schema());
        Transition since = new Transition(store, store.schemas().read(target.schemaId()), latest);
        try {
            if (!since.isAlwaysSafe()) {
                since.check(new LiveFiles(store, target));
            }
        } catch (TarnException e) {
            throw e.at("Cannot roll " + store.name() + " back to snapshot " + target.id()
                    + " until a later ALTER is undone");
        }
    }

    /**
     * Refuses to show files of an earlier snapshot through the store's columns if a value would change. An ALTER has proven
     * only the files that were live at its time.
     */
    public static void checkShowable(TableStore store, Snapshot earlier, Supplier<List<ManifestEntry>> files) {
        if (earlier.schemaId() >= store.schema().id()) {
            return;
        }
        ValueProof proof = new ValueProof(
                store, store.schemas().read(earlier.schemaId()), store.schema(), ValueProof.Purpose.SHOW);
        try {
            if (!proof.isAlwaysSafe()) {
                proof.check(files.get());
            }
        } catch (TarnException e) {
            throw e.at("Cannot show snapshot " + earlier.id() + " of " + store.name() + " with its later columns");
        }
    }

    private void checkLate(List<ManifestEntry> files, Collection<ManifestEntry> replaced) {
        for (ManifestEntry entry : replaced) {
            long id = entry.file().schemaId();
            if (!files.isEmpty()
                    && id > before.id()
                    && !store.schemas().read(id).columns().equals(before.columns())) {
                throw conflict("It would replace rows that have other columns.", null);
            }
        }
        Optional<String> changed = dropsKey ? Optional.of("The primary key") : options.firstSensitive();
        if (changed.isPresent()) {
            throw conflict(changed.get() + " changed.", null);
        }
        try {
            values.check(files);
        } catch (TarnException e) {
            throw e.code() == ErrorCode.INVALID_DATA ? conflict(String.valueOf(e.getMessage()), e) : e;
        }
    }

    private TarnException conflict(String problem, @Nullable Throwable cause) {
        return new TarnException(
                ErrorCode.COMMIT_CONFLICT,
                "Nothing was committed: " + store.name() + " was altered since this writer loaded schema " + before.id()
                        + ", so load it again. " + problem,
                cause);
    }
}
