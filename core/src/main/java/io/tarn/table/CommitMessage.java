package io.tarn.table;

import java.io.Serializable;

/** Files that were written and are not yet visible. Its serialised form is versioned, like a {@link Split}'s. */
public interface CommitMessage extends Serializable {
    /** The rows that the writer was given. */
    long rowCount();
}
