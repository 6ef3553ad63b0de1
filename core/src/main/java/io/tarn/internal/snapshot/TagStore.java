package io.tarn.internal.snapshot;

import io.tarn.snapshot.Tag;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The tag files of one branch. Thread-safe; every answer comes from storage. */
public final class TagStore {
    private final Storage storage;
    private final NamedFiles files;

    public TagStore(Storage storage, Location branchRoot) {
        this.storage = storage;
        files = new NamedFiles(storage, branchRoot, "tag");
    }

    /** In order of name. A tag that cannot be read is an error, never a gap. */
    public List<Tag> list() {
        List<Tag> tags = new ArrayList<>();
        files.list().forEach((name, status) -> load(name, status.location()).ifPresent(tags::add));
        return tags;
    }

    /** In order. */
    public Set<String> names() {
        return files.list().keySet();
    }

    public Optional<Tag> find(String name) {
        return load(name, location(name));
    }

    /** A tag that must exist. */
    public Tag read(String name) {
        return find(name).orElseThrow(() -> files.missing(name));
    }

    public Location location(String name) {
        return files.locate(name);
    }

    /** Stores a tag durably. Returns false if its name was taken. */
    public boolean create(Tag tag) {
        return storage.createExclusively(location(tag.name()), SnapshotJson.write(tag));
    }

    /** Stores a tag durably, in one step, in the place of any with its name. */
    public void replace(Tag tag) {
        Location file = location(tag.name());
        storage.replace(file, SnapshotJson.write(tag));
        storage.sync(file.parent(), List.of(file));
    }

    /** Deletes only the tag's own file. */
    public void delete(String name) {
        storage.delete(location(name));
        // A tag that came back after a power cut would have lost its files.
        storage.sync(location(name).parent(), List.of(location(name).parent()));
    }

    private Optional<Tag> load(String name, Location file) {
        return storage.readIfExists(file).map(content -> SnapshotJson.readTag(name, file, content));
    }
}
