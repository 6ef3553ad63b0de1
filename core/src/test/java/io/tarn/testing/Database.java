package io.tarn.testing;

/** An empty database on a test server. */
public record Database(String url, String user, String password) {}
