package io.tarn.snapshot;

import java.io.Serializable;
import java.time.Duration;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A name for a snapshot, which keeps it readable after it has expired.
 *
 * @param createTime by the wall clock of its maker; recorded only with a retention
 * @param retention how long after its creation the tag is deleted; absent means never
 */
public record Tag(
        String name,
        Snapshot snapshot,
        @Nullable LocalDateTime createTime,
        @Nullable Duration retention) implements Serializable {}
