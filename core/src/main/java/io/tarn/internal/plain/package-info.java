/**
 * What format tables and object tables share. Such a <i>plain</i> table is only a directory of files, so each scan lists it
 * anew, and all that needs snapshots is refused by name.
 */
package io.tarn.internal.plain;
