/** Storage on HDFS, and on any other file system that Hadoop has a class for. */
package io.tarn.internal.hadoop;
