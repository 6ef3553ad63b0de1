package io.tarn.internal.edit;

import io.tarn.internal.write.WrittenFiles;
import io.tarn.table.CommitMessage;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * What an {@link EditWriter} did.
 *
 * @param removed the positions of the deleted and updated rows of an append table, by {@link EditScan#idOf}
 */
record EditMessage(WrittenFiles written, Map<String, RoaringBitmap> removed, long deleted, long updated, long inserted)
        implements CommitMessage {
    @Override
    public long rowCount() {
        return deleted + updated + inserted;
    }
}
