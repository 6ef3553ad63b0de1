package io.tarn.internal.history;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.SchemaStore;
import io.tarn.internal.snapshot.SnapshotStore;
import io.tarn.internal.snapshot.TagStore;
import io.tarn.internal.store.FileIdentity;
import io.tarn.internal.store.ManifestReplay;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableName;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes the main branch a copy of another, from that one's earliest snapshot on. The format has no way to do this in one
 * step, so main is first rolled back to where the two part, and then given the other's schemas, snapshots and tags in
 * order. After a crash it is at a snapshot of one of the two, and the same call finishes the job.
 */
final class FastForward {
    private final TableStore main;
    private final Storage storage;
    private final String name;
    private final SchemaStore schemas;
    private final SchemaStore mainSchemas;
    private final List<Snapshot> snapshots = new ArrayList<>();
    private final List<Tag> tags;

    FastForward(TableStore main, String name) {
        this.main = main;
        this.name = name;
        storage = main.storage();
        if (!main.name().branch().equals(TableName.MAIN_BRANCH)) {
            throw TarnException.invalidArgument("Only the main branch can be fast-forwarded. Name the table as "
                    + main.name().onBranch(TableName.MAIN_BRANCH) + ".");
        }
        Location root = new Branches(main).other(name);
        schemas = new SchemaStore(storage, root);
        mainSchemas = new SchemaStore(storage, main.schemas().root());
        SnapshotStore source = new SnapshotStore(storage, root);
        Arrays.stream(source.ids()).forEach(id -> snapshots.add(source.read(id)));
        tags = new TagStore(storage, root).list();
        if (snapshots.isEmpty()) {
            throw refusal("it has no snapshots. Write to it first.");
        }
    }

    /** Returns the new latest snapshot. */
    Snapshot run() {
        long replacedSchemaId = firstReplacedSchemaId();
        int shared = snapshots.size() - 1;
        while (shared > 0
                && !(snapshots.get(shared).schemaId() < replacedSchemaId
                        && main.snapshots().holds(snapshots.get(shared)))) {
            shared--;
        }
        Snapshot start = snapshots.get(shared);
        for (Tag tag : tagsToReplace(replacedSchemaId)) {
            main.tags().delete(tag.name());
        }
        Rollback rollback = new Rollback(main);
        if (start.schemaId() >= replacedSchemaId) {
            dropSnapshotsOfSchemas(rollback, replacedSchemaId);
            copySchemas(replacedSchemaId);
            rollback.to(start);
        } else {
            rollback.to(start);
            copySchemas(replacedSchemaId);
        }
        dropSnapshotsBeforeGap(start);
        snapshots.subList(shared + 1, snapshots.size()).forEach(this::append);
        tags.forEach(main.tags()::replace);
        return snapshots.get(snapshots.size() - 1);
    }

    /** The first id at which the two have not the same schema. */
    private long firstReplacedSchemaId() {
        long id = 0;
        while (mainSchemas.find(id).isPresent() && mainSchemas.find(id).equals(schemas.find(id))) {
            id++;
        }
        return id;
    }

    /** Main's tags from the branch's start on. An older one stays, so it must keep its name and its meaning. */
    private List<Tag> tagsToReplace(long replacedSchemaId) {
        Map<String, Snapshot> incoming = tags.stream().collect(Collectors.toMap(Tag::name, Tag::snapshot));
        List<Tag> replaced = new ArrayList<>();
        for (Tag tag : main.tags().list()) {
            if (tag.snapshot().equals(incoming.get(tag.name()))) {
                continue;
            }
            if (tag.snapshot().id() >= snapshots.get(0).id()) {
                replaced.add(tag);
            } else if (incoming.containsKey(tag.name()) || tag.snapshot().schemaId() >= replacedSchemaId) {
                throw refusal("that would replace the name or schema of the older tag '" + tag.name()
                        + "'. Delete the tag first.");
            }
        }
        return replaced;
    }

    private void dropSnapshotsOfSchemas(Rollback rollback, long replacedSchemaId) {
        for (long id : main.snapshots().ids()) {
            if (main.snapshots().read(id).schemaId() >= replacedSchemaId) {
                main.snapshots().lowerLatest(id - 1);
                rollback.dropAfter(id - 1);
                return;
            }
        }
    }

    private void copySchemas(long fromId) {
        long[] old = mainSchemas.ids();
        for (int i = old.length - 1; i >= 0 && old[i] >= Math.max(1, fromId); i--) {
            storage.delete(mainSchemas.location(old[i]));
        }
        for (long id : schemas.ids()) {
            if (id >= fromId) {
                storage.replace(mainSchemas.location(id), storage.read(schemas.location(id)));
                storage.sync(mainSchemas.root(), List.of(mainSchemas.location(id)));
            }
        }
    }

    /**
     * If the branch has expired snapshots that main never had, main's older ones do not lead up to its start. Ids may have
     * no gap, and a stream that read across the join would miss changes.
     */
    private void dropSnapshotsBeforeGap(Snapshot start) {
        long[] ids = main.snapshots().ids();
        int first = Arrays.binarySearch(ids, start.id());
        boolean leadsUp = main.snapshots()
                .find(start.id() - 1)
                .filter(before -> filesOf(before.base(), before.delta()).equals(filesOf(start.base())))
                .isPresent();
        while (leadsUp && first > 0 && ids[first - 1] == ids[first] - 1) {
            first--;
        }
        for (int i = 0; i < first; i++) {
            main.snapshots().delete(ids[i]);
        }
        main.snapshots().refreshHints();
    }

    private Set<FileIdentity> filesOf(Snapshot.ManifestList... lists) {
        List<List<ManifestEntry>> entries = Stream.of(lists)
                .flatMap(list -> main.manifests().readList(list).stream())
                .map(main.manifests()::read)
                .toList();
        return ManifestReplay.net(entries).stream().map(FileIdentity::of).collect(Collectors.toSet());
    }

    private void append(Snapshot snapshot) {
        if (!main.snapshots().publish(snapshot)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "The fast-forward of " + main.name() + " stopped at snapshot " + snapshot.id()
                            + ", which a writer took. Stop the writers, and call it again.");
        }
    }

    private TarnException refusal(String reason) {
        return TarnException.invalidArgument(
                "Cannot fast-forward " + main.name() + " to the branch '" + name + "': " + reason);
    }
}
