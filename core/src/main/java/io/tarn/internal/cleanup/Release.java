package io.tarn.internal.cleanup;

import io.tarn.error.TarnException;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.store.TableStore;
import io.tarn.snapshot.Snapshot;
import io.tarn.snapshot.Tag;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Deletes the files that only a removed tag or branch used. */
public final class Release {
    private Release() {}

    /** Deletes a tag and what it alone kept. */
    public static void tag(TableStore store, Tag tag) {
        store.tags().delete(tag.name());
        files(store, List.of(), List.of(tag.snapshot()));
    }

    /** The tags whose retention is over. */
    public static List<Tag> expiredTags(TableStore store) {
        return store.tags().list().stream()
                .filter(tag -> tag.createTime() != null
                        && tag.retention() != null
                        && Duration.between(tag.createTime(), store.wallClock()).compareTo(tag.retention()) > 0)
                .toList();
    }

    /** The removal stands whatever happens here, so a failure is only logged. */
    public static void files(TableStore store, List<Snapshot> removed, List<Snapshot> untagged) {
        try {
            // Files may need each other in ways that Tarn does not know.
            TableFeatures.checkReadable(store.name(), store.schema());
            Garbage garbage = new Garbage(store);
            removed.forEach(garbage::addChangelog);
            for (Snapshot snapshot :
                    Stream.concat(removed.stream(), untagged.stream()).toList()) {
                garbage.addMetadata(snapshot);
                garbage.addData(snapshot);
            }
            Keepers keepers = new Keepers(store, garbage);
            keepers.rescue();
            // Something may have been made, during the first pass, from a tag that then went.
            keepers.rescue();
            garbage.delete();
        } catch (TarnException e) {
            LoggerFactory.getLogger(Release.class).warn("{}", e.getMessage());
        }
    }
}
