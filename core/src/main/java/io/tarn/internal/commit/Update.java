package io.tarn.internal.commit;

import io.tarn.internal.store.LiveFiles;
import java.util.Optional;

/** A change that can be worked out again when another commit gets there first. */
public interface Update {
    /** The change to the table in this state, or none if nothing is left to do. */
    Optional<Delta> against(LiveFiles live);
}
