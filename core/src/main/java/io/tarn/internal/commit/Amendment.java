package io.tarn.internal.commit;

import io.tarn.internal.store.LiveFiles;
import java.util.Optional;

/** Checks a write against the table as it is, and adds to what it commits. */
public interface Amendment {
    Amendment NONE = (live, written) -> written;

    /** What to commit in place of the write's own delta. Asked again on each attempt. */
    Optional<Delta> apply(LiveFiles live, Optional<Delta> written);

    /** Deletes the files that this amendment wrote, after a failure that published nothing. */
    default void discard() {}

    /** This amendment, with the operation that the snapshot is to record. */
    default Amendment recordedAs(String operation) {
        Amendment plain = this;
        return new Amendment() {
            @Override
            public Optional<Delta> apply(LiveFiles live, Optional<Delta> written) {
                return plain.apply(live, written).map(delta -> delta.withOperation(operation));
            }

            @Override
            public void discard() {
                plain.discard();
            }
        };
    }
}
