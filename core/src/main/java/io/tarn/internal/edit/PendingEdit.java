package io.tarn.internal.edit;

import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.commit.Amendment;
import io.tarn.internal.compaction.Hold;
import io.tarn.internal.engine.EditRules;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.table.Commit;
import io.tarn.table.CommitMessage;
import io.tarn.table.RowChange;
import io.tarn.table.RowChangeWriter;
import io.tarn.table.Scan;
import io.tarn.types.RowType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A row-level change between its pinned snapshot and its commit. */
final class PendingEdit implements RowChange {
    /** An engine may lose a change without closing it. */
    private static final Duration LONGEST_HOLD = Duration.ofHours(1);

    private final TableStore store;
    private final Hold hold;
    private final Function<Amendment, Commit> commits;
    private final Operation operation;
    private final @Nullable Snapshot pinned;
    private final EditRules rules;
    private final Meanwhile meanwhile;
    private final EditScan.Planned planned = new EditScan.Planned();
    private final List<EditMessage> messages = new ArrayList<>();
    private @Nullable Commit tried;
    private boolean isHoldHandedOver;

    PendingEdit(
            TableStore store,
            Function<Amendment, Commit> commits,
            Operation operation,
            @Nullable Snapshot pinned,
            Hold hold) {
        this.store = store;
        this.hold = hold;
        this.commits = commits;
        this.operation = operation;
        this.pinned = pinned;
        // Rewriting a row by older columns would lose its values in the newer ones.
        if (pinned != null
                && pinned.schemaId() > store.schema().id()
                && !store.schemas()
                        .read(pinned.schemaId())
                        .columns()
                        .equals(store.schema().columns())) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Cannot change rows of " + store.name()
                            + ": its columns were altered meanwhile. Load the table again.");
        }
        rules = new EditRules(store.name(), store.schema());
        meanwhile = new Meanwhile(store, pinned);
    }

    @Override
    public Scan scan() {
        return new EditScan(store, pinned, planned);
    }

    @Override
    public List<String> columnsToDelete() {
        return store.schema().hasPrimaryKey()
                ? rules.columnsToDelete()
                : RowType.of(EditScan.ROW_ID).names();
    }

    @Override
    public List<String> columnsToUpdate(Collection<String> assigned) {
        List<String> columns = new ArrayList<>(scan().outputType().names());
        if (store.schema().hasPrimaryKey()) {
            rules.checkUpdatable(assigned);
            List<String> compared = rules.comparedByUpdate();
            columns.removeIf(column -> assigned.contains(column) && !compared.contains(column));
        } else {
            columns.removeAll(assigned);
        }
        return columns;
    }

    @Override
    public void holdFiles() {
        keep(store, hold);
    }

    static void keep(TableStore store, Hold hold) {
        if (!store.schema().hasPrimaryKey()) {
            hold.keep(LONGEST_HOLD);
        }
    }

    @Override
    public String handOverHold() {
        isHoldHandedOver = true;
        return hold.name();
    }

    @Override
    public RowChangeWriter newWriter() {
        return new EditWriter(store, rules);
    }

    @Override
    public RowChange add(CommitMessage message) {
        if (!(message instanceof EditMessage edit)) {
            throw TarnException.invalidArgument(
                    "A change to " + store.name() + " takes only the messages of its own writers.");
        }
        messages.add(edit);
        return this;
    }

    @Override
    public Result commit() {
        try (hold) {
            return publish();
        }
    }

    private Result publish() {
        if (tried != null) {
            throw new IllegalStateException("This change to " + store.name() + " was already tried or closed");
        }
        Amendment amendment = store.schema().hasPrimaryKey()
                ? new KeyConflicts(store, meanwhile, total(EditMessage::rowCount), operation == Operation.INSERT)
                : prepareRemoval();
        tried = newCommit(amendment.recordedAs(operation.name()));
        return new Result(
                tried.commit(),
                OptionalLong.of(total(EditMessage::deleted)),
                total(EditMessage::updated),
                total(EditMessage::inserted));
    }

    private RowRemoval prepareRemoval() {
        Map<String, RoaringBitmap> removed = new TreeMap<>();
        for (EditMessage message : messages) {
            message.removed()
                    .forEach((file, rows) -> removed.merge(file, rows, (some, more) -> {
                        if (RoaringBitmap.intersects(some, more)) {
                            throw EditWriter.changedTwice(store);
                        }
                        return RoaringBitmap.or(some, more);
                    }));
        }
        // An append table has no key to tell whether a new row is the one that a merge found missing.
        Collection<Filter> searched = total(EditMessage::inserted) > 0 ? planned.filters() : List.of();
        RowRemoval removal = new RowRemoval(store, new LiveFiles(store, pinned), meanwhile, searched);
        removed.forEach((file, rows) -> {
            ManifestEntry entry = planned.files().get(file);
            if (entry == null) {
                throw TarnException.invalidArgument("Cannot change rows of " + file + " in " + store.name()
                        + ". Take them from splits that this change's own scan planned.");
            }
            removal.mark(entry, rows);
        });
        removal.prepare();
        return removal;
    }

    private Commit newCommit(Amendment amendment) {
        Commit commit = commits.apply(amendment);
        messages.forEach(message -> commit.add(message.written()));
        return commit;
    }

    private long total(ToLongFunction<EditMessage> count) {
        return messages.stream().mapToLong(count).sum();
    }

    /** Whether the commit failed for a reason that running the change again can cure. */
    boolean hasConflict() {
        return meanwhile.hasConflict();
    }

    @Override
    public void close() {
        if (!isHoldHandedOver) {
            hold.close();
        }
        if (tried == null) {
            tried = newCommit(Amendment.NONE);
        }
        tried.abort();
    }
}
