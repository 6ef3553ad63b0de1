package io.tarn.server;

import io.tarn.testing.Database;
import io.tarn.testing.Postgres;

final class PostgresServerTest extends ServerLifeContract {
    @Override
    Database newDatabase() {
        return Postgres.newDatabase();
    }
}
