/**
 * What the server keeps, and how it changes. The database is the truth for names, ids, views, functions and the
 * partitions of format tables. A Paimon table's own files are the truth for its schemas, snapshots, tags, branches and
 * consumers: the one commit point is the exclusive creation of a snapshot file, and the database's copies of the rest
 * are checked against storage whenever they are used. A change that takes many steps in storage goes through the
 * {@code Journal}, so that an interrupted one is finished.
 */
package io.tarn.server.catalog;
