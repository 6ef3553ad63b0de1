package io.tarn.server.http;

/** What answers requests. */
public interface Application {
    /** Returns a JSON tree or a {@link Content}, or throws a refusal. */
    Object answer(Exchange exchange);
}
