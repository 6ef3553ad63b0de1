package io.tarn.table;

import java.io.Serializable;

/** A part of a scan that can be read by itself. Its serialised form is versioned, so it may be kept in a checkpoint. */
public interface Split extends Serializable {
    /** The rows in its files: an upper bound on the rows that reading it gives. */
    long rowCount();

    long sizeBytes();

    int fileCount();
}
