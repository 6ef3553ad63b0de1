/**
 * Upkeep that is called by name, as in {@code CALL sys.create_tag('db.t', 'v1')}. A {@link io.tarn.procedure.Procedure}
 * declares its parameters and result once, and {@link io.tarn.procedure.Procedures} lists them all, so that a query
 * engine or server only passes on values and shows rows. The work itself is done by {@link io.tarn.operation}.
 */
package io.tarn.procedure;
