package io.tarn.bench.cluster;

import java.util.List;
import java.util.Locale;

/** What an engine reads and writes through. */
public enum Contender {
    TARN,
    PAIMON,
    PARQUET;

    public static final List<Contender> CONNECTORS = List.of(TARN, PAIMON);

    /** The name of its session, and of a connector's catalog and warehouse. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
