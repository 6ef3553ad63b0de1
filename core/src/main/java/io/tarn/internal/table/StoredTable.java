package io.tarn.internal.table;

import io.tarn.error.TarnException;
import io.tarn.internal.cleanup.AutomaticCleanup;
import io.tarn.internal.commit.CommitStep;
import io.tarn.internal.compaction.AutomaticCompaction;
import io.tarn.internal.compaction.PlannedCompaction;
import io.tarn.internal.edit.StoredTableEditor;
import io.tarn.internal.engine.EngineOptions;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.lookup.GuardedLookup;
import io.tarn.internal.scan.TableRows;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.snapshot.BranchStore;
import io.tarn.internal.store.Environment;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.stream.IncrementalRead;
import io.tarn.internal.stream.TableStreamScan;
import io.tarn.internal.write.LocalTableWriter;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.table.Commit;
import io.tarn.table.Compaction;
import io.tarn.table.KeyLookup;
import io.tarn.table.Scan;
import io.tarn.table.StreamScan;
import io.tarn.table.Table;
import io.tarn.table.TableEditor;
import io.tarn.table.TableWriter;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A table in storage. */
public final class StoredTable implements Table {
    /** Options that say where rows are or what they mean. Readers and writers must all agree on them. */
    private static final Set<String> STRUCTURAL_OPTIONS = Set.of(
            "bucket",
            "bucket-key",
            "bucket-function.type",
            "primary-key",
            "partition",
            "partition.default-name",
            "partition.legacy-name",
            "data-file.path-directory",
            "index-file-in-data-file-dir",
            "deletion-vectors.enabled",
            "changelog-producer",
            "force-lookup",
            "path",
            "type");

    private final TableStore store;
    private final AutomaticCleanup cleanup;

    private StoredTable(TableStore store) {
        this.store = store;
        cleanup = new AutomaticCleanup(store);
    }

    public static Table of(TableStore store) {
        return new StoredTable(store);
    }

    /** Opens the table at a location, on the branch that its name gives, with its current schema, if there is one. */
    public static Optional<Table> open(TableName name, Location location, Environment environment) {
        SchemaStore schemas = new SchemaStore(
                environment.storage(), new BranchStore(environment.storage(), location).root(name.branch()));
        return schemas.latest()
                .map(schema -> new StoredTable(TableStore.open(name, location, schemas, schema, environment)));
    }

    @Override
    public TableName name() {
        return store.name();
    }

    @Override
    public Location location() {
        return store.paths().root();
    }

    @Override
    public TableSchema schema() {
        return store.schema();
    }

    @Override
    public Optional<Snapshot> latestSnapshot() {
        return store.snapshots().latest();
    }

    @Override
    public Table withOptions(Map<String, String> options) {
        if (options.containsKey(TimeTravel.BRANCH.key())) {
            Map<String, String> others = store.jobOptions();
            others.putAll(options);
            others.remove(TimeTravel.BRANCH.key());
            return onBranch(TimeTravel.BRANCH.get(options)).withOptions(others);
        }
        TableSchema schema = store.schema();
        options.forEach((key, value) -> {
            if ((STRUCTURAL_OPTIONS.contains(key) || EngineOptions.decidesMerge(key))
                    && !value.equals(schema.options().get(key))) {
                throw TarnException.invalidArgument(
                        "The option '" + key + "' belongs to the table " + name() + ", and cannot differ for one job.");
            }
        });
        TableSchema changed = schema.withOptions(options);
        TableOptions.check(options, changed);
        return new StoredTable(TableStore.open(name(), location(), store.schemas(), changed, store.environment()));
    }

    @Override
    public Scan newScan() {
        return IncrementalRead.scan(readable(this));
    }

    @Override
    public StreamScan newStreamScan() {
        return TableStreamScan.of(readable(this), TableRows.ALL);
    }

    @Override
    public KeyLookup newLookup() {
        if (newScan().snapshot().isPresent()) {
            throw TarnException.invalidArgument(
                    "A lookup in " + name() + " reads its latest snapshot. Use a scan to travel in time.");
        }
        return GuardedLookup.open(store);
    }

    @Override
    public TableWriter newWriter() {
        return new LocalTableWriter(writable(), () -> LiveFiles.latest(store));
    }

    @Override
    public Commit newCommit() {
        return new PendingCommit(writable(), cleanup);
    }

    /** A commit that is refused, with {@code ALREADY_EXISTS}, if its step was committed before. */
    public Commit newStep(CommitStep step, Compactor compactor) {
        return new PendingCommit(writable(), cleanup, step, compactor);
    }

    @Override
    public TableEditor editor() {
        return editor(CommitStep::batch);
    }

    /** An editor whose commits are refused as those of {@link #newStep} are. */
    public TableEditor editor(Supplier<CommitStep> steps) {
        TableFeatures.checkReadable(name(), storedSchema());
        unrestricted(this, "change rows of");
        return new StoredTableEditor(
                writable(),
                change -> new PendingCommit(store, cleanup, steps.get(), AutomaticCompaction::runAfter)
                        .amendedBy(change));
    }

    @Override
    public Compaction planCompaction() {
        TableStore own = writable();
        return cleanup.after(
                PlannedCompaction.full(latestSnapshot().map(own::caughtUpWith).orElse(own), Filter.ALL));
    }

    /** The stored options count too: a job's own cannot switch off a feature that the files rely on. */
    private TableStore writable() {
        TableFeatures.checkWritable(name(), storedSchema());
        TableFeatures.checkWritable(name(), schema());
        store.environment().publisher().checkWritable(store);
        return store;
    }

    private TableSchema storedSchema() {
        return store.schemas().read(schema().id());
    }

    /** Another branch of this table, with its current schema and stored options. */
    public Table onBranch(String branch) {
        TableName name = name().onBranch(branch);
        return open(name, location(), store.environment())
                .filter(table -> name.branch().equals(branch))
                .orElseThrow(() -> store.branches().missing(branch));
    }

    /** The parts behind a table that is to be read. */
    public static TableStore readable(Table table) {
        refusePlain(table);
        if (!(table instanceof StoredTable stored)) {
            throw TarnException.invalidArgument(
                    table.name() + " has no snapshots of its own. Name a table that holds data.");
        }
        TableFeatures.checkReadable(stored.name(), stored.storedSchema());
        TableFeatures.checkReadable(stored.name(), stored.schema());
        return stored.store;
    }

    /** The parts behind a table, for work that would show or change rows that a policy hides. */
    public static TableStore unrestricted(Table table, String verb) {
        TableStore store = partsOf(table);

        store.policy().refuseUnlessEmpty(verb + " " + table.name());
        return store;
    }

    /** The parts behind a table that is to be changed. */
    public static TableStore writable(Table table) {
        return stored(table).writable();
    }

    /** The parts behind a table that holds data. */
    public static TableStore partsOf(Table table) {
        return stored(table).store;
    }

    /** Refuses a format or object table, for work that needs snapshots. */
    public static void refusePlain(Table table) {
        if (!(table instanceof StoredTable)) {
            TableType type = TableType.of(table.schema().options());
            if (type.isPlain()) {
                throw type.lacks(table.name(), "snapshots, tags, branches, system tables or upkeep");
            }
        }
    }

    private static StoredTable stored(Table table) {
        refusePlain(table);
        if (table instanceof StoredTable stored) {
            return stored;
        }
        throw TarnException.invalidArgument(table.name() + " can only be read. Name a table that holds data.");
    }

    /** The parts behind this table, for Tarn's own operations. */
    public TableStore store() {
        return store;
    }

    @Override
    public String toString() {
        return name().toString();
    }
}
