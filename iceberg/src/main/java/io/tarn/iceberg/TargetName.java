package io.tarn.iceberg;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.catalog.ForeignTables;
import io.tarn.internal.catalog.MetastoreCatalog;
import io.tarn.internal.iceberg.HiveSource;
import io.tarn.internal.iceberg.IcebergTable;
import io.tarn.internal.iceberg.RealPaths;
import io.tarn.internal.iceberg.Source;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The name that the new table is to have. Where the source has it, in the same Hive Metastore, the source is given a
 * backup name at the last moment. A crash in between leaves the name free and the backup whole, from which the next
 * run starts.
 */
final class TargetName {
    private final TableName name;
    private final Catalog catalog;
    private final IcebergTable table;

    /** The source, if it has the name. */
    private final @Nullable HiveSource holder;

    /** Refuses a name that anything but the source has. */
    TargetName(TableName name, Catalog catalog, Source source, IcebergTable table) {
        this.name = name;
        this.catalog = catalog;
        this.table = table;
        Optional<Map<String, String>> entry = HiveSource.entriesOf(catalog).flatMap(entries -> entries.find(name));
        holder = source instanceof HiveSource hive
                        && source.name().equalsIgnoreCase(name.toString())
                        && HiveSource.pointerIn(entry).isPresent()
                ? hive
                : null;
        if (entry.isPresent()
                && (holder == null || !HiveSource.pointerIn(entry).equals(Optional.of(table.pointer())))) {
            throw taken("The Hive Metastore already has a table " + name + ". Give the new table another name.");
        }
        if (holder != null
                && (catalog.tableExists(holder.backupName())
                        || entries().find(holder.backupName()).isPresent())) {
            throw taken("The Iceberg table " + name + " would be kept as " + holder.backupName()
                    + ", and that name is taken. Rename that table, or give the new table another name.");
        }
    }

    static TarnException taken(String message) {
        return new TarnException(ErrorCode.ALREADY_EXISTS, message);
    }

    private ForeignTables entries() {
        return HiveSource.entriesOf(catalog).orElseThrow();
    }

    Optional<TableName> backupName() {
        return Optional.ofNullable(holder).map(HiveSource::backupName);
    }

    /** Where the table would lie, unless only a server knows. Refuses a place that it would share with the source. */
    Optional<Location> place(Map<String, String> options) {
        if (!(catalog instanceof MetastoreCatalog metastore)) {
            return Optional.empty();
        }
        Location place = metastore.locateNewTable(name, options);
        // The table that takes the source's name gets a directory beside the source's.
        if (holder == null
                || options.containsKey(PlainSchemas.PATH)
                || !RealPaths.overlap(place.child("data"), table.folder().child("data"))) {
            requireApart(place);
        }
        return Optional.of(place);
    }

    private void requireApart(Location directory) {
        if (RealPaths.overlap(directory, table.folder())) {
            throw TarnException.invalidArgument("Cannot put " + name + " in " + directory + ": the Iceberg table is in "
                    + table.folder() + ", and dropping one would harm the other. Choose another name or warehouse.");
        }
    }

    <T> T create(TableDefinition definition, Function<Table, T> filling) {
        place(definition.options());
        Function<Table, T> checked = created -> {
            requireApart(created.location());
            requireApart(StoredTable.partsOf(created).paths().dataRoot());
            return filling.apply(created);
        };
        return holder == null
                ? catalog.createFilledTable(name, definition, checked)
                : swap(holder, definition, checked);
    }

    private <T> T swap(HiveSource source, TableDefinition definition, Function<Table, T> filling) {
        entries().keepDirectory(name);
        try {
            return ((MetastoreCatalog) catalog).createFilledTable(name, definition, filling, () -> {
                if (!source.vacate(table)) {
                    throw new TarnException(
                            ErrorCode.COMMIT_CONFLICT,
                            "Nothing was changed: the Iceberg table " + name
                                    + " was written to during the migration, and the new table would hide that. Stop its writers, and run this again.");
                }
            });
        } catch (TarnException e) {
            throw restoring(source, e);
        }
    }

    private TarnException restoring(HiveSource source, TarnException failure) {
        try {
            if (!source.isBackup() || (failure.code() != ErrorCode.COMMIT_UNKNOWN && source.restore(table))) {
                return failure;
            }
        } catch (TarnException second) {
            failure.addSuppressed(second);
        }
        return failure.at("The Iceberg table is whole, as " + name + " or " + source.backupName()
                + "; run the migration again to complete it");
    }
}
