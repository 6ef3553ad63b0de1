/**
 * A table's data files: their physical columns, the statistics that manifests keep of them, and reading one that was
 * written under an older schema.
 */
package io.tarn.internal.datafile;
