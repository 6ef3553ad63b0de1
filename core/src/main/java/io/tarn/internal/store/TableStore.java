package io.tarn.internal.store;

import io.tarn.error.TarnException;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.layout.TablePaths;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.manifest.ManifestStore;
import io.tarn.internal.policy.RowPolicy;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.snapshot.BranchStore;
import io.tarn.internal.snapshot.ConsumerStore;
import io.tarn.internal.snapshot.HoldStore;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.snapshot.StreamStore;
import io.tarn.internal.snapshot.TagStore;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.snapshot.Snapshot;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.slf4j.LoggerFactory;

/**
 * Everything that reading and writing one table needs. Thread-safe.
 *
 * @param schema the table's schema, with the options of this handle laid over the stored ones
 */
public record TableStore(
        TableName name,
        TableSchema schema,
        Environment environment,
        TablePaths paths,
        SchemaStore schemas,
        SnapshotStore snapshots,
        ManifestStore manifests) {

    public static TableStore open(
            TableName name, Location location, SchemaStore schemas, TableSchema schema, Environment environment) {
        Storage storage = environment.storage();
        return new TableStore(
                name,
                schema,
                environment,
                new TablePaths(location, schema),
                schemas,
                environment.publisher().snapshots(name, storage, schemas.root()),
                new ManifestStore(storage, location, schema.partitionType(), schema.options()));
    }

    /** This table by one of its stored schemas, still with the options of this handle. */
    public TableStore atSchema(long schemaId) {
        if (schemaId == schema.id()) {
            return this;
        }
        TableSchema other = schemas.read(schemaId).withOptions(jobOptions());
        return new TableStore(name, other, environment, paths, schemas, snapshots, manifests);
    }

    /** This table by its current schema. */
    public TableStore atLatestSchema() {
        long[] ids = schemas.ids();
        return ids.length == 0 ? this : atSchema(ids[ids.length - 1]);
    }

    /** This table by a snapshot's schema if that is newer than this handle's, so that a rewrite drops no column. */
    public TableStore caughtUpWith(Snapshot snapshot) {
        return snapshot.schemaId() > schema.id() ? atSchema(snapshot.schemaId()) : this;
    }

    /** The same files, seen through another schema. */
    public TableStore withSchema(TableSchema other) {
        return new TableStore(name, other, environment, paths, schemas, snapshots, manifests);
    }

    public TableStore with(Environment other) {
        return new TableStore(name, schema, other, paths, schemas, snapshots, manifests);
    }

    /** The options of this handle that differ from the stored ones, as a new map. */
    public Map<String, String> jobOptions() {
        Map<String, String> own = new LinkedHashMap<>(options());
        own.entrySet().removeAll(schemas.read(schema.id()).options().entrySet());
        return own;
    }

    /** What the catalog now lets the caller see, when reading all columns. */
    public RowPolicy policy() {
        return environment.guard().policy(this, schema.columns().fields());
    }

    /** The tags of this branch. */
    public TagStore tags() {
        return new TagStore(storage(), schemas.root());
    }

    /** The consumers of this branch. */
    public ConsumerStore consumers() {
        return new ConsumerStore(storage(), schemas.root());
    }

    /** The progress of this branch's streaming writers. */
    public StreamStore streams() {
        return new StreamStore(storage(), schemas.root());
    }

    /** The requests not to compact this branch. */
    public HoldStore holds() {
        return new HoldStore(storage(), schemas.root());
    }

    public BranchStore branches() {
        return new BranchStore(storage(), paths.root());
    }

    /** The local time, which is what the format records in places. */
    public LocalDateTime wallClock() {
        return LocalDateTime.ofInstant(environment.clock().instant(), ZoneId.systemDefault());
    }

    public Storage storage() {
        return environment.storage();
    }

    public Workers workers() {
        return environment.workers();
    }

    public MemoryBudget memory() {
        return environment.memory();
    }

    public Map<String, String> options() {
        return schema.options();
    }

    public Location locate(ManifestEntry entry) {
        return paths.dataFile(entry.bucketId(), entry.file());
    }

    /** Runs memory-hungry work on as many threads as the budget allows. */
    public <T> void runTasks(List<T> items, Consumer<T> task) {
        workers().forEach(items.size(), memory().tasks(), i -> task.accept(items.get(i)));
    }

    /** The snapshots with some ids, read side by side. One that expires meanwhile is left out. */
    public List<Snapshot> snapshotsAmong(LongStream ids) {
        Workers readers = storage().callsWait(paths().root()) ? Workers.requests() : workers();
        return readers.map(ids.boxed().toList(), snapshots()::find).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** The retained snapshots up to an id, oldest first. */
    public List<Snapshot> snapshotsUpTo(long lastId) {
        return snapshotsAmong(Arrays.stream(snapshots().ids()).filter(id -> id <= lastId));
    }

    /** Deletes files that no snapshot names. One that cannot be deleted only wastes space, so it fails nothing. */
    public void discard(Collection<Location> files) {
        try {
            storage().deleteAll(files);
        } catch (TarnException e) {
            LoggerFactory.getLogger(TableStore.class).warn("An unused file was left behind. {}", e.getMessage());
        }
    }
}
