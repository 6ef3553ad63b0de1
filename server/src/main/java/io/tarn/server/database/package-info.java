/** The server's own database, SQLite or PostgreSQL: connections, migrations, statements and per-table locks. */
package io.tarn.server.database;
