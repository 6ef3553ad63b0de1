package io.tarn.internal.store;

import io.tarn.internal.filter.Zones;
import io.tarn.internal.manifest.ManifestFile;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.List;

/** The partition ranges of manifests. */
record ManifestZones(RowType partitionType, List<ManifestFile> manifests) implements Zones {
    @Override
    public int count() {
        return manifests.size();
    }

    @Override
    public Column column(Field column) {
        int field = partitionType.indexOf(column.name());
        StatsColumn stats = new StatsColumn(column.type(), count());
        for (ManifestFile manifest : manifests) {
            stats.add(manifest.partitionStats(), field, manifest.addedFiles() + manifest.deletedFiles());
        }
        return stats.build();
    }
}
