package io.tarn.internal.objects;

import io.tarn.data.Batch;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Storage;
import io.tarn.types.RowType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a split depth first, so that it holds one open listing for each level and one batch. */
final class ObjectReader implements BatchReader {
    private final ObjectTable table;
    private final PathFilter filter;
    private final Iterator<ObjectSplit.Found> found;
    private final Iterator<String> starts;
    private final Deque<Listing> open = new ArrayDeque<>();
    private final BatchBuilder rows = new BatchBuilder(PlainSchemas.OBJECT_COLUMNS);
    private final int[] columns;

    private record Listing(Stream<FileStatus> source, Iterator<FileStatus> rest) {}

    ObjectReader(ObjectTable table, ObjectSplit split, PathFilter filter, RowType wanted) {
        this.table = table;
        this.filter = filter;
        found = split.files().iterator();
        starts = split.starts().iterator();
        columns = PlainSchemas.OBJECT_COLUMNS.indexesOf(wanted.names());
    }

    @Override
    public @Nullable Batch next() {
        rows.clear();
        while (rows.rowCount() < Batch.DEFAULT_ROWS && (found.hasNext() || !open.isEmpty() || starts.hasNext())) {
            if (found.hasNext()) {
                add(found.next());
            } else if (open.isEmpty()) {
                enter(starts.next());
            } else if (open.element().rest().hasNext()) {
                visit(open.element().rest().next());
            } else {
                open.pop().source().close();
            }
        }
        return rows.rowCount() == 0 ? null : rows.build().select(columns);
    }

    private void visit(FileStatus entry) {
        String path = table.pathOf(entry);
        if (!entry.directory()) {
            add(ObjectSplit.Found.of(path, entry));
        } else if (filter.mayMatch(path + "/")) {
            enter(path + "/");
        }
    }

    private void enter(String start) {
        Stream<FileStatus> entries = table.browse(start, Storage.Reach.ANY_DEPTH);
        open.push(new Listing(entries, entries.iterator()));
    }

    private void add(ObjectSplit.Found file) {
        String name = file.name();
        if (!table.isOwnFile(file.path(), name)) {
            rows.add(file.path(), name, file.length(), file.modifiedMillis(), file.accessedMillis(), file.owner());
        }
    }

    @Override
    public void close() {
        while (!open.isEmpty()) {
            open.pop().source().close();
        }
    }
}
