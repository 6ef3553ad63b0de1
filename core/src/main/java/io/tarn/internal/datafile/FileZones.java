package io.tarn.internal.datafile;

import io.tarn.internal.cast.Retyping;
import io.tarn.internal.filter.Filter;
import io.tarn.internal.filter.Zones;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import io.tarn.internal.store.StatsColumn;
import io.tarn.internal.store.TableStore;
import io.tarn.schema.TableSchema;
import io.tarn.types.Field;
import io.tarn.types.ScalarType;
import io.tarn.types.TypeKind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What manifests record of some data files, seen through the table's current columns. */
public record FileZones(TableStore store, List<ManifestEntry> files) implements Zones {
    /** The files that may hold a row that matches. */
    public List<ManifestEntry> mayMatch(Filter filter) {
        if (filter.matchesAll()) {
            return files;
        }
        boolean[] mayMatch = filter.mayMatch(this);
        return IntStream.range(0, files.size())
                .filter(i -> mayMatch[i])
                .mapToObj(files::get)
                .toList();
    }

    @Override
    public int count() {
        return files.size();
    }

    @Override
    public Column column(Field column) {
        int keyField = store.schema().trimmedKey().indexOf(column.name());
        StatsColumn stats = new StatsColumn(column.type(), count());
        StoredColumn stored = null;
        for (ManifestEntry entry : files) {
            DataFile file = entry.file();
            if (stored == null || stored.schemaId() != file.schemaId()) {
                stored = StoredColumn.of(store.schemas().read(file.schemaId()), column);
            }
            if (stored.field() == null) {
                stats.addAllNull();
            } else if (stored.field().type().kind() == TypeKind.CHAR
                    && file.name().endsWith(".orc")) {
                // Paimon takes these bounds from values that are padded, and that read back without their padding.
                stats.add(file.valueStats(), -1, file.rowCount());
            } else if (keyField >= 0) {
                stats.add(file.keyStats(), keyField, file.rowCount());
            } else {
                stats.add(
                        file.valueStats(),
                        stored.statsField(file, column),
                        file.rowCount(),
                        stored.field().type());
            }
        }
        return stats.build();
    }

    /** A column as an older schema had it, if it did. */
    private record StoredColumn(
            long schemaId, int index, @Nullable Field field) {
        static StoredColumn of(TableSchema schema, Field column) {
            int index = schema.columns().findId(column.id());
            return new StoredColumn(
                    schema.id(), index, index < 0 ? null : schema.columns().field(index));
        }

        /** Where the file's statistics have this column; -1 if they lack it, or its values may have changed since. */
        int statsField(DataFile file, Field column) {
            if (field == null
                    || !(field.type() instanceof ScalarType from
                            && column.type() instanceof ScalarType to
                            && Retyping.widens(from, to))) {
                return -1;
            }
            List<String> covered = file.valueStatsColumns();
            return covered == null ? index : covered.indexOf(field.name());
        }
    }
}
