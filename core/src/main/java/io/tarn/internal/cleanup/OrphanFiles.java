package io.tarn.internal.cleanup;

import static java.util.Objects.requireNonNull;

import io.tarn.internal.datafile.DataFileOptions;
import io.tarn.internal.snapshot.StreamStore;
import io.tarn.internal.store.TableStore;
import io.tarn.storage.FileStatus;
import io.tarn.storage.Location;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Old files in a table's directory that no snapshot, tag or branch uses. Only files with the format's own kind of name,
 * in the format's own directories, count. Directories outside the table may be shared, and are not searched.
 */
public final class OrphanFiles {
    private static final String ID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final String NUMBERED = ID + "-\\d+";
    private static final Pattern MANIFEST =
            Pattern.compile("(index-manifest|manifest|manifest-list)-" + NUMBERED + "(\\.avro\\.sidecar)?");
    private static final Pattern INDEX = Pattern.compile("index-" + NUMBERED + "(-w[0-9]+-[0-9a-f]+)?");
    private static final Pattern STATISTICS = Pattern.compile("stats?-" + NUMBERED);
    private static final Pattern TEMPORARY = Pattern.compile("\\..*" + ID + "\\.tmp");
    private static final Pattern BUCKET = Pattern.compile("bucket-(\\d+|postpone)");

    private final TableStore store;
    private final long cutoffMillis;
    private final Pattern inBucket;
    private final Garbage garbage;
    private final Keepers keepers;
    private final Map<Location, FileStatus> listed = new HashMap<>();

    /** Plans, and changes nothing. Files are listed before their users, so that a commit meanwhile is seen. */
    public OrphanFiles(TableStore store, Instant olderThan) {
        this.store = store;
        cutoffMillis = olderThan.toEpochMilli();
        String prefixes = Pattern.quote(DataFileOptions.PREFIX.get(store.options())) + "|"
                + Pattern.quote(DataFileOptions.CHANGELOG_PREFIX.get(store.options()));
        inBucket = Pattern.compile(
                INDEX + "|(" + prefixes + ").*" + NUMBERED + "(\\.\\w+)?\\.(parquet|orc|avro)(\\.index)?");
        garbage = new Garbage(store);
        keepers = new Keepers(store, garbage);
        listAll();
        keepers.rescue();
    }

    /** In order of path. */
    public List<FileStatus> files() {
        return garbage.locations().stream()
                .sorted(Comparator.comparing(Location::path))
                .map(file -> requireNonNull(listed.get(file)))
                .toList();
    }

    public void run() {
        keepers.rescue();
        garbage.delete();
    }

    private void listAll() {
        Location root = store.paths().root();
        list(root.child("manifest"), MANIFEST);
        list(root.child("index"), INDEX);
        list(root.child("statistics"), STATISTICS);
        for (String directory : List.of("schema", "snapshot", "tag", "consumer")) {
            list(store.schemas().root().child(directory), TEMPORARY);
        }
        list(store.schemas().root().child("stream"), StreamStore.BATCH_RECORD);
        String data = store.paths().dataRoot().path() + "/";
        if (data.startsWith(root.path() + "/")
                && !data.substring(root.path().length()).contains("/../")) {
            listPartitions(
                    store.paths().dataRoot(), store.schema().partitionKeys().size());
        }
    }

    private void listPartitions(Location directory, int depth) {
        Pattern below = Pattern.compile("([^/]*=[^/]*/){" + depth + "}" + BUCKET);
        int start = directory.path().length() + 1;
        for (FileStatus entry : store.storage().list(directory)) {
            String name = entry.location().name();
            if (entry.directory()
                    && (depth > 0 ? name.contains("=") : BUCKET.matcher(name).matches())) {
                store.storage().forEachFile(entry.location(), file -> {
                    if (below.matcher(file.location().parent().path().substring(start))
                            .matches()) {
                        consider(file, inBucket);
                    }
                });
            }
        }
    }

    private void list(Location directory, Pattern names) {
        store.storage().list(directory).forEach(file -> consider(file, names));
    }

    private void consider(FileStatus file, Pattern names) {
        if (!file.directory()
                && file.modifiedMillis() < cutoffMillis
                && names.matcher(file.location().name()).matches()) {
            listed.put(file.location(), file);
            garbage.addListed(file.location());
        }
    }
}
