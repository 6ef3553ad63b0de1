package io.tarn.server.access;

import io.tarn.server.http.ApiException;
import java.util.List;
import java.util.Set;

/**
 * An authenticated principal.
 *
 * @param identities its own name and those of its roles
 * @param trustedEngine whether its engine is trusted to apply row filters and masks
 * @param wideGrants its grants on catalogs and databases
 */
public record Caller(
        String name, Set<String> identities, boolean administrator, boolean trustedEngine, List<Grant> wideGrants) {
    /** The server acting by itself. No principal can have this name. */
    public static final Caller SERVER = new Caller("(server)", Set.of(), true, true, List.of());

    public void requireAdministrator() {
        if (!administrator) {
            throw ApiException.forbidden(name + " is not an administrator.");
        }
    }
}
