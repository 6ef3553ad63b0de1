package io.tarn.internal.evolution;

import io.tarn.error.TarnException;
import io.tarn.internal.cast.Retyping;
import io.tarn.internal.engine.EngineOptions;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.manifest.IndexEntry;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.schema.BucketMode;
import io.tarn.internal.schema.BucketOptions;
import io.tarn.internal.schema.ChangeOptions;
import io.tarn.internal.schema.ColumnReferences;
import io.tarn.internal.store.LiveFiles;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataType;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the changes that decide where stored rows are or how they merge, and what the files must be like for each. */
final class OptionChanges {
    private static final Set<String> FIXED = Set.of(
            "type",
            "bucket-key",
            "bucket-function.type",
            "merge-engine",
            "sequence.field",
            "sequence.field.sort-order",
            "sequence.snapshot-ordering",
            "rowkind.field",
            "partial-update.remove-record-on-delete",
            "partial-update.remove-record-on-sequence-group",
            "aggregation.remove-record-on-delete",
            "force-lookup",
            "data-file.path-directory",
            "index-file-in-data-file-dir",
            "partition.legacy-name",
            "partition.default-name",
            "primary-key.nullable",
            "pk-clustering-override",
            "row-tracking.enabled",
            "clustering.incremental");
    /** Features that Tarn lacks, and that leave their mark on files. */
    private static final String FIXED_FAMILIES =
            "data-evolution\\..*enabled|blob.*fields?|video-frame-field|vector-field|vector\\.file\\.format"
                    + "|chain-table\\.enabled|pk-.*\\.index\\.columns|fields\\..*\\.map\\.storage-layout";

    private static final String COMPACT = "Run a full compaction first.";

    private final TableStore store;
    private final TableSchema before;
    private final TableSchema after;
    private final List<Demand> demands = new ArrayList<>();

    private interface Condition {
        boolean holds(List<ManifestEntry> files, List<IndexEntry> index);
    }

    private record Demand(String subject, String problem, Condition condition) {}

    OptionChanges(TableStore store, TableSchema before, TableSchema after) {
        this.store = store;
        this.before = before;
        this.after = after;
        Map<String, String> old = ColumnReferences.follow(before.options(), before.columns(), after.columns());
        Set<String> keys = new TreeSet<>(old.keySet());
        keys.addAll(after.options().keySet());
        for (String key : keys) {
            if (!Objects.equals(old.get(key), after.options().get(key))
                    && !meaning(key, old).equals(meaning(key, after.options()))) {
                optionChanged(key);
            }
        }
        // An option that names a dropped column is not among those.
        before.options().keySet().stream()
                .filter(key -> FIXED.contains(key) && !keys.contains(key))
                .forEach(this::optionChanged);
        checkModes();
        for (Field column : after.columns().fields()) {
            int index = before.columns().findId(column.id());
            if (index >= 0 && !Retyping.isSame(before.columns().typeAt(index), column.type())) {
                typeChanged(before.columns().typeAt(index), column);
            }
        }
    }

    Optional<String> firstSensitive() {
        return demands.stream().map(Demand::subject).findFirst();
    }

    /** For a table that has been written to. */
    void check(List<ManifestEntry> files, List<IndexEntry> index) {
        for (Demand demand : demands) {
            if (!demand.condition().holds(files, index)) {
                throw TarnException.invalidArgument(demand.subject() + " cannot change " + demand.problem());
            }
        }
    }

    /** An option that is spelled out with its default value means the same as one that is absent. */
    private static Object meaning(String key, Map<String, String> options) {
        return Stream.of(BucketOptions.ALL, EngineOptions.ALL, ChangeOptions.ALL, LayoutOptions.ALL, FormatOptions.ALL)
                .flatMap(List::stream)
                .filter(option -> option.key().equals(key))
                .findFirst()
                .<Object>map(option -> option.find(options))
                .orElseGet(() -> {
                    String text = options.getOrDefault(key, "");
                    return Set.of("false", "default", "table").contains(text.toLowerCase(Locale.ROOT)) ? "" : text;
                });
    }

    private void optionChanged(String key) {
        String subject = "The option '" + key + "'";
        if (FIXED.contains(key) || key.matches(FIXED_FAMILIES)) {
            fixed(subject);
        } else if (key.equals(FormatOptions.ORC_LEGACY_ZONED.key())
                && before.columns().contains(TypeKind.TIMESTAMP_LTZ)) {
            demands.add(new Demand(
                    subject,
                    "while ORC files hold local-zoned timestamps. Copy the rows into a new table.",
                    (files, index) -> files.stream()
                            .noneMatch(entry -> entry.file().name().endsWith(".orc"))));
        } else if (key.endsWith("ignore-delete") && after.hasPrimaryKey()) {
            demands.add(new Demand(
                    subject,
                    "while files hold deletes. " + COMPACT,
                    (files, index) ->
                            files.stream().noneMatch(entry -> entry.file().mayHoldRetractions())));
        } else if (EngineOptions.decidesMerge(key) && !key.endsWith(".fail-on-overflow")) {
            int column = after.columns().find(ColumnReferences.columnsIn(key, after.columns()));
            if (column < 0 || key.endsWith(".sequence-group")) {
                needsOneRun(subject, files -> false);
            } else if (before.columns().findId(after.columns().field(column).id()) >= 0) {
                needsOneRun(subject, files -> noneHolds(files, after.columns().field(column)));
            }
        }
    }

    private void checkModes() {
        if (BucketMode.of(before) != BucketMode.of(after)) {
            fixed("The kind of buckets ('bucket')");
        }
        if (ChangeOptions.hasDeletionVectors(before) != ChangeOptions.hasDeletionVectors(after)) {
            demands.add(new Demand(
                    "The option '" + ChangeOptions.DELETION_VECTORS.key() + "'",
                    "while rows wait to be merged or are marked as deleted. " + COMPACT,
                    (files, index) ->
                            index.stream().allMatch(file -> file.type().equals(IndexEntry.HASH))
                                    && (!after.hasPrimaryKey() || files.stream().allMatch(OptionChanges::isFinal))
                                    && hasOneRunPerBucket(files)));
        } else if (ChangeOptions.isLookupTable(before) != ChangeOptions.isLookupTable(after) && !keepsLastWritten()) {
            needsOneRun("The option '" + ChangeOptions.PRODUCER.key() + "'", files -> false);
        }
    }

    private static boolean isFinal(ManifestEntry entry) {
        return entry.file().level() > 0 && !entry.file().mayHoldRetractions();
    }

    private void typeChanged(DataType old, Field column) {
        String subject = "The type of '" + column.name() + "'";
        if (BucketOptions.bucketKey(after).contains(column.name())) {
            fixed(subject + ", which is in the 'bucket-key',");
        } else if (after.hasPrimaryKey() && !ValueProof.onlyWidens(old, column.type()) && takesPartInMerge(column)) {
            // Each version may fit where their sum does not, and a new type may order them differently.
            needsOneRun(subject + ", by which rows merge,", files -> noneHolds(files, column));
        }
    }

    private boolean takesPartInMerge(Field column) {
        Map<String, String> merging = new HashMap<>(after.options());
        merging.keySet().removeIf(key -> !EngineOptions.decidesMerge(key));
        RowType without = RowType.of(after.columns().fields().stream()
                .filter(field -> field.id() != column.id())
                .toList());
        return merging.containsKey("fields.default-aggregate-function")
                || ColumnReferences.follow(merging, after.columns(), without).size() < merging.size();
    }

    private boolean keepsLastWritten() {
        return Stream.of("merge-engine", "sequence.field")
                .allMatch(key -> meaning(key, after.options()).equals(meaning(key, Map.of())));
    }

    private void fixed(String subject) {
        demands.add(new Demand(
                subject, "once rows were written. Copy the rows into a new table.", (files, index) -> false));
    }

    private void needsOneRun(String subject, java.util.function.Predicate<List<ManifestEntry>> unless) {
        demands.add(new Demand(
                subject,
                "while rows wait to be merged. " + COMPACT,
                (files, index) -> hasOneRunPerBucket(files) || unless.test(files)));
    }

    private boolean noneHolds(List<ManifestEntry> files, Field column) {
        return files.stream()
                .allMatch(entry ->
                        store.schemas().read(entry.file().schemaId()).columns().findId(column.id()) < 0);
    }

    private boolean hasOneRunPerBucket(List<ManifestEntry> files) {
        return !after.hasPrimaryKey()
                || LiveFiles.byBucket(files).values().stream().allMatch(bucket -> {
                    int level = bucket.get(0).file().level();
                    return bucket.size() == 1
                            || (level > 0
                                    && bucket.stream()
                                            .allMatch(entry -> entry.file().level() == level));
                });
    }
}
