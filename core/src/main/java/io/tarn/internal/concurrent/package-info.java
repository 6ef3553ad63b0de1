/**
 * Threads: {@code Workers} for loops and {@code Renewal} for leases. An {@code Allowance} caps the memory of one piece of
 * work on all its threads.
 */
package io.tarn.internal.concurrent;
