package io.tarn.bench.spark;

import io.tarn.bench.cluster.Timings;

/** Cases that are prepared once, and then run in rounds. */
interface Suite {
    void prepare();

    void round(Timings timings);

    /** Markdown. */
    String report(Timings timings);
}
