/** Row filters, which scans also use to skip partitions, buckets, files, row groups and pages. */
package io.tarn.predicate;
