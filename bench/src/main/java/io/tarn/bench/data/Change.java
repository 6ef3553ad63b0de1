package io.tarn.bench.data;

import io.tarn.data.Batch;
import java.util.List;

/** The rows of one commit, as batches for each of the writers that work side by side. */
public record Change(List<List<Batch>> lanes) {}
