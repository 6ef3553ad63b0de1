/**
 * ORC data files, through ORC's own library. {@link io.tarn.internal.orc.OrcFormat} is the entry point, which the core
 * finds as a service. The library sees Tarn's files through a one-file Hadoop file system, and its column vectors are
 * converted a batch at a time. {@code TimeCoding} holds what is odd about timestamps.
 */
package io.tarn.internal.orc;
