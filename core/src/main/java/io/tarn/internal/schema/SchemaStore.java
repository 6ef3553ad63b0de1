package io.tarn.internal.schema;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.layout.NumberedFiles;
import io.tarn.internal.layout.SchemaListing;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.storage.Storage;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A table's schema files, which never expire, and change only in a fast-forward. Thread-safe. */
public final class SchemaStore {
    private final Storage storage;
    private final NumberedFiles files;
    private final Map<Long, TableSchema> known = new ConcurrentHashMap<>();

    public SchemaStore(Storage storage, Location table) {
        this.storage = storage;
        files = new NumberedFiles(storage, table.child(SchemaListing.DIRECTORY), SchemaListing.SCHEMA_PREFIX);
    }

    /** The root of the branch that these schemas belong to. */
    public Location root() {
        return files.directory().parent();
    }

    /** The ids of all schemas, ascending. */
    public long[] ids() {
        return SchemaListing.of(storage, root()).schemaIds();
    }

    public Location location(long id) {
        return files.file(id);
    }

    /** The current schema. It is always read afresh, since the table may have been dropped and created again. */
    public Optional<TableSchema> latest() {
        long[] ids = ids();
        return ids.length == 0 ? Optional.empty() : Optional.of(load(ids[ids.length - 1]));
    }

    public TableSchema read(long id) {
        TableSchema schema = known.get(id);
        return schema != null ? schema : load(id);
    }

    /** A schema as storage has it now. */
    public Optional<TableSchema> find(long id) {
        return storage.readIfExists(files.file(id)).map(content -> SchemaJson.read(files.file(id), content));
    }

    /**
     * Drops the schemas that a fast-forward has replaced since they were read, and fails if the one in use is among them.
     * No branch replaces the first, so this asks storage nothing for a table that was never altered.
     */
    public void forgetReplaced(long usedId) {
        long newestId = known.isEmpty() ? 0 : Collections.max(known.keySet());
        if (newestId == 0 || isUnchanged(newestId)) {
            return;
        }
        if (usedId > 0 && !isUnchanged(usedId)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "The table in " + root() + " was dropped or fast-forwarded meanwhile. Load the table again.");
        }
        known.keySet().removeIf(id -> id > usedId);
    }

    private boolean isUnchanged(long id) {
        return find(id).equals(Optional.ofNullable(known.get(id)));
    }

    /** Stores a schema durably. Returns false if its id was taken. */
    public boolean publish(TableSchema schema) {
        boolean published = storage.createExclusively(files.file(schema.id()), SchemaJson.write(schema));
        if (published) {
            known.put(schema.id(), schema);
        }
        return published;
    }

    private TableSchema load(long id) {
        Location file = files.file(id);
        TableSchema schema = SchemaJson.read(file, storage.read(file));
        if (schema.id() != id) {
            throw TarnException.corruptFile(file, "it holds schema " + schema.id(), null);
        }
        known.put(id, schema);
        return schema;
    }
}
