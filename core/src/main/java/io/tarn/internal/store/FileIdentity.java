package io.tarn.internal.store;

import io.tarn.internal.binaryrow.BinaryRow;
import io.tarn.internal.manifest.DataFile;
import io.tarn.internal.manifest.ManifestEntry;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a deletion must repeat to cancel an addition. The level is part of it: a file moves by deletion and addition. */
public record FileIdentity(BinaryRow partition, int bucket, int level, String name, DataFile.Extras extras) {
    public static FileIdentity of(ManifestEntry entry) {
        DataFile file = entry.file();
        return new FileIdentity(entry.partition(), entry.bucket(), file.level(), file.name(), file.extras());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileIdentity that
                && name.equals(that.name)
                && level == that.level
                && bucket == that.bucket
                && partition.equals(that.partition)
                && extras.extraFiles().equals(that.extras.extraFiles())
                && Objects.equals(extras.embeddedIndex(), that.extras.embeddedIndex())
                && Objects.equals(extras.externalPath(), that.extras.externalPath());
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + level;
    }
}
