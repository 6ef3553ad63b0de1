/**
 * What is measured. A {@link io.tarn.bench.workload.Workload} gives each engine a job on a
 * {@link io.tarn.bench.workload.Workbench}, which holds one shape at one size. Tables are made by recipes, which serve
 * both as timed writes and as the fixtures of other workloads. To add a workload, add a constant to its family's list.
 */
package io.tarn.bench.workload;
