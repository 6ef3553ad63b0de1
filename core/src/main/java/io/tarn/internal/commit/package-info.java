/**
 * Publishing snapshots. The {@code Committer} owns the one retry loop; an {@code Update} says what to change, given
 * the table as it then is.
 */
package io.tarn.internal.commit;
