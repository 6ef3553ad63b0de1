/** The benchmark's data: three shapes, the changes made to them, and the sums that a correct read gives. */
package io.tarn.bench.data;
