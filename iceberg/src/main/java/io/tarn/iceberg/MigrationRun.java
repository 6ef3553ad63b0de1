package io.tarn.iceberg;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.iceberg.IcebergMigration.Choice;
import io.tarn.iceberg.MigrationReport.Action;
import io.tarn.iceberg.MigrationReport.FileFate;
import io.tarn.iceberg.MigrationReport.Outcome;
import io.tarn.internal.catalog.FirstSchemas;
import io.tarn.internal.concurrent.Workers;
import io.tarn.internal.iceberg.HiveSource;
import io.tarn.internal.iceberg.IcebergTable;
import io.tarn.internal.iceberg.Purge;
import io.tarn.internal.iceberg.Source;
import io.tarn.internal.iceberg.SourceStorage;
import io.tarn.internal.iceberg.Sources;
import io.tarn.internal.iceberg.TableContent;
import io.tarn.internal.store.TableStore;
import io.tarn.internal.table.StoredTable;
import io.tarn.operation.ProgressListener;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.table.Scan;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import io.tarn.types.TypeKind;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types.NestedField;

/** One run of a migration: what is left to do, in the order that keeps the source safe. */
final class MigrationRun {
    private final IcebergMigration migration;
    private final TableName name;
    private final Catalog catalog;
    private final Source source;
    private final SourceStorage storage;
    private final ProgressListener progress;
    private final Workers workers;
    private final List<String> notes = new ArrayList<>();
    private Duration verification = Duration.ZERO;

    MigrationRun(
            IcebergMigration migration,
            Catalog catalog,
            Source source,
            SourceStorage storage,
            ProgressListener progress) {
        this.migration = migration;
        this.catalog = catalog;
        this.source = source;
        this.storage = storage;
        this.progress = progress;
        name = migration.table();
        workers = new Workers(migration.parallelism());
    }

    MigrationReport run() {
        Optional<IcebergTable> loaded = source.load();
        if (migration.has(Choice.DROP_SOURCE)) {
            loaded.ifPresent(Purge::requireHarmless);
            loaded.ifPresent(source::checkDroppable);
        }
        if (catalog.tableExists(name)) {
            return resume(catalog.table(name), loaded);
        }
        IcebergTable table = loaded.orElseThrow(this::noSource);
        TargetName target = new TargetName(name, catalog, source, table);
        TableContent content = TableContent.read(table, workers, progress);
        TableDefinition definition = TargetDefinition.of(content, migration, notes)
                .withOptions(new Origin(source.name(), table.folder(), table.state()).asOptions());
        if (migration.has(Choice.DRY_RUN)) {
            return report(Outcome.PLANNED, content, plan(content, definition, target));
        }
        List<FileFate> files = target.create(definition, created -> fill(created, content));
        settleSource(table);
        return report(Outcome.MIGRATED, content, files);
    }

    private TarnException noSource() {
        return TarnException.notFound("There is no Iceberg table "
                + (Sources.isPlace(migration.source(), migration.icebergOptions())
                        ? "at " + source.name()
                                + ". Name the folder that holds metadata/, or give a name with the Iceberg option 'metadata.iceberg.storage'."
                        : source.name() + ". Check its name and the Iceberg options."));
    }

    private List<FileFate> fill(Table created, TableContent content) {
        Transfer transfer = new Transfer(content, created, migration.has(Choice.REWRITE), workers, progress);
        List<FileFate> files = transfer.run();
        long startNanos = System.nanoTime();
        new Verification(content, created.schema().columns(), workers, progress)
                .require(
                        transfer.table(),
                        files.stream()
                                .filter(file -> file.action() != Action.REWRITE)
                                .map(FileFate::file)
                                .collect(Collectors.toSet()));
        verification = Duration.ofNanos(System.nanoTime() - startNanos);
        return files;
    }

    /** Reads rows only where a value or a key could stop the migration. */
    private List<FileFate> plan(TableContent content, TableDefinition definition, TargetName target) {
        TableSchema schema = new FirstSchemas(Map.of(), Clock.systemUTC()).of(name, definition);
        Optional<Location> place = target.place(schema.options());
        Adoption adoption = new Adoption(content, schema, migration.has(Choice.REWRITE));
        Verification rows = new Verification(content, schema.columns(), workers, progress);
        if (schema.hasPrimaryKey()) {
            rows.refuseDuplicateKey(schema.primaryKey());
        } else if (schema.columns().contains(TypeKind.TIME)) {
            rows.matchesAny(List.of());
        }
        target.backupName().ifPresent(backup -> notes.add("The Iceberg table would be renamed to " + backup + "."));
        if (migration.has(Choice.DROP_SOURCE)) {
            notes.add("The Iceberg table would then be dropped.");
        }
        Map<Location, Boolean> linkable = new HashMap<>();
        return content.liveFiles().stream()
                .map(file -> {
                    Adoption.Verdict verdict = adoption.of(file);
                    boolean links = linkable.computeIfAbsent(
                            file.location().parent(),
                            directory -> place.filter(own -> Placement.canLink(directory, own))
                                    .isPresent());
                    return new FileFate(
                            file.location(),
                            verdict.columns() == null ? Action.REWRITE : links ? Action.LINK : Action.COPY,
                            verdict.columns() == null
                                    ? verdict.reason()
                                    : "Paimon reads it as it is"
                                            + (file.deleted().isEmpty() ? "" : ", with a deletion vector")
                                            + (links
                                                    ? ""
                                                    : place.isPresent()
                                                            ? "; no hard link reaches the table"
                                                            : "; it is linked instead if the server's table is on its file system"));
                })
                .toList();
    }

    private MigrationReport report(Outcome outcome, TableContent content, List<FileFate> live) {
        Stream<FileFate> skipped = content.files().stream()
                .filter(file -> file.liveRowCount() == 0)
                .map(file -> new FileFate(file.location(), Action.SKIP, "it has no live rows"));
        return new MigrationReport(
                name,
                outcome,
                content.rowCount(),
                Stream.concat(live.stream(), skipped).toList(),
                List.copyOf(notes),
                verification);
    }

    /** Does what an earlier run that made the table may have left undone. */
    private MigrationReport resume(Table existing, Optional<IcebergTable> loaded) {
        Optional<Origin> origin = Origin.of(existing.schema().options());
        boolean drops = migration.has(Choice.DROP_SOURCE) && !migration.has(Choice.DRY_RUN);
        if (loaded.isEmpty()) {
            Origin gone =
                    origin.filter(found -> found.source().equals(source.name())).orElseThrow(this::noSource);
            if (drops) {
                Purge.resume(gone.folder(), gone.state(), storage);
            }
            notes.add("The Iceberg table no longer exists.");
        } else {
            requireOwnWork(existing, origin, loaded.get(), drops);
            if (!migration.has(Choice.DRY_RUN)) {
                settleSource(loaded.get());
            }
        }
        return new MigrationReport(name, Outcome.ALREADY_MIGRATED, 0, List.of(), List.copyOf(notes), verification);
    }

    private void requireOwnWork(Table existing, Optional<Origin> origin, IcebergTable table, boolean drops) {
        String remedy = " Drop it, or give the new table another name.";
        if (origin.filter(found -> found.state().equals(table.state())).isEmpty()) {
            boolean isOlder = origin.filter(found -> found.folder().equals(table.folder()))
                    .isPresent();
            throw TargetName.taken("The table " + name + " already exists"
                    + (isOlder ? ", and the Iceberg table has advanced since it was migrated." : ".") + remedy);
        }
        if (!TargetDefinition.agrees(existing.schema(), migration.options())) {
            throw TargetName.taken("The table " + name + " was already migrated, with other options." + remedy);
        }
        // Options can be copied to another table, so they alone never justify a drop.
        if ((drops || existing.latestSnapshot().isEmpty()) && !holdsRowsOf(table, existing)) {
            throw TargetName.taken("The table " + name
                    + " exists, and no longer holds exactly the Iceberg table's rows, so nothing was changed."
                    + (drops ? " If it should not, drop the source with Iceberg's own tools." : remedy));
        }
    }

    /** Whether the table has the source's rows, or had them at its first snapshot. */
    private boolean holdsRowsOf(IcebergTable table, Table existing) {
        TableStore store = StoredTable.readable(existing);
        RowType columns = store.schemas().read(0).columns();
        List<Scan> scans = new ArrayList<>();
        if (existing.schema().columns().equals(columns)) {
            scans.add(existing.newScan());
        }
        if (LongStream.of(store.snapshots().ids()).anyMatch(id -> id == 1)) {
            scans.add(existing.newScan().atSnapshot(1));
        }
        return columns.names()
                        .equals(table.schema().columns().stream()
                                .map(NestedField::name)
                                .toList())
                && new Verification(TableContent.read(table, workers, progress), columns, workers, progress)
                        .matchesAny(scans);
    }

    /** The table stands by now, and a failure must say so. */
    private void settleSource(IcebergTable table) {
        try {
            if (migration.has(Choice.DROP_SOURCE)) {
                drop(table);
                return;
            }
            if (source instanceof HiveSource hive && hive.isBackup()) {
                notes.add("The Iceberg table is kept as " + hive.backupName() + ".");
            }
            if (source.hasAdvanced(table)) {
                notes.add("The Iceberg table has advanced, and " + name + " lacks its later changes.");
            }
        } catch (TarnException e) {
            throw e.at(name + " is complete, but the Iceberg table "
                    + (migration.has(Choice.DROP_SOURCE)
                            ? "was not wholly dropped"
                            : "could not be checked for later changes"));
        }
    }

    private void drop(IcebergTable table) {
        // Another catalog may have written to the table during the run.
        if (!source.hasAdvanced(table)) {
            source.checkDroppable(table);
        }
        if (!source.drop(table)) {
            throw new TarnException(
                    ErrorCode.COMMIT_CONFLICT,
                    "It has advanced, so it was kept. Stop its writers, drop " + name + ", and migrate it again.");
        }
        notes.add(
                Purge.run(table)
                        ? "The Iceberg table was dropped."
                        : "The Iceberg table was dropped. Files that may not be its own were left, in " + table.folder()
                                + " or elsewhere.");
    }
}
