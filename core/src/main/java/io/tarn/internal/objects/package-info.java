/**
 * Object tables, which have a row for each file below a directory. Planning looks only at the top of the tree, and cuts it
 * into {@link io.tarn.internal.objects.ObjectSplit}s. Reading a split lists the rest, a page at a time.
 */
package io.tarn.internal.objects;
