package io.tarn.bench.cluster;

import java.util.List;

/** A statement's rows, and its time from parsing to the last of them. */
public record Answer(List<String> rows, double millis) {}
