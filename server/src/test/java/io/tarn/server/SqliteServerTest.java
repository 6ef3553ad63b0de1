package io.tarn.server;

import io.tarn.testing.Database;

final class SqliteServerTest extends ServerLifeContract {
    @Override
    Database newDatabase() {
        return null;
    }
}
