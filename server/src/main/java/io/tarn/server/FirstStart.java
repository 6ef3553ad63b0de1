package io.tarn.server;

import io.tarn.error.TarnException;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Credentials;
import io.tarn.server.access.Principals;
import io.tarn.server.api.Services;
import io.tarn.server.catalog.Adoption;
import io.tarn.server.catalog.CatalogSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a server sets up for itself: an administrator with a token, and the catalog {@code main}. Repeating it changes nothing. */
final class FirstStart {
    private static final String ADMIN = "admin";
    private static final Duration ADMIN_TOKEN_LIFETIME = Duration.ofDays(365);

    private final Services services;
    private final List<String> notices = new ArrayList<>();

    private FirstStart(Services services) {
        this.services = services;
    }

    /** Returns what the operator should be told. */
    static List<String> run(Services services, ServerSettings settings, DataDirectory directory) {
        FirstStart start = new FirstStart(services);
        return services.database().withTableLocked("first start", () -> {
            start.addAdministrator(settings.adminToken(), directory);
            if (settings.mainCatalog() != null) {
                start.addCatalog(settings.mainCatalog());
            }
            return List.copyOf(start.notices);
        });
    }

    /** Starting with a new token is also how an operator who lost every other gets back in. */
    private void addAdministrator(@Nullable String given, DataDirectory directory) {
        Credentials credentials = services.credentials();
        if (given == null ? credentials.opensAdministration() : credentials.knows(given)) {
            if (given != null && !credentials.isValid(given)) {
                notices.add(
                        "The administrator's token that was given has expired or been revoked. Start with a new one.");
            }
            return;
        }
        if (given != null && !given.matches("\\p{Graph}+")) {
            throw TarnException.invalidArgument(
                    "The administrator's token must be ASCII with no space. Choose another.");
        }
        String token = given == null ? Credentials.newSecret() : given;
        if (given == null) {
            notices.add("The administrator's token is in " + directory.writeAdminToken(token));
        }
        Principals.Principal admin = new Principals.Principal(ADMIN, Principals.Kind.USER, true, false);
        if (!services.principals().create(admin)
                && !services.principals().get(ADMIN).administrator()) {
            // Promoting it would also promote whoever holds its old tokens.
            services.principals().delete(ADMIN);
            services.principals().create(admin);
            notices.add(
                    "The user " + ADMIN + " was no administrator. It was made anew, without its tokens and grants.");
        }
        services.credentials().register(ADMIN, token, ADMIN_TOKEN_LIFETIME, "Given at a start");
    }

    /** What a start names replaces what is stored, and the rest stays as administrators have set it. */
    private void update(CatalogSettings stored, CatalogSettings wanted) {
        Map<String, String> options = new HashMap<>(stored.options());
        options.putAll(wanted.options());
        CatalogSettings merged = new CatalogSettings(
                stored.name(),
                stored.warehouse(),
                options,
                wanted.externalLocations().isEmpty() ? stored.externalLocations() : wanted.externalLocations());
        if (!merged.equals(stored)) {
            services.catalogs().update(merged);
            notices.add("Changed the catalog " + stored.name() + " to the options that were given.");
        }
    }

    private void addCatalog(CatalogSettings wanted) {
        Optional<CatalogSettings> existing = services.catalogs().list().stream()
                .filter(catalog -> catalog.name().equals(wanted.name()))
                .findFirst();
        if (existing.isPresent()) {
            if (!existing.get().warehouse().equals(wanted.warehouse())) {
                notices.add("The catalog " + wanted.name() + " stays in "
                        + existing.get().warehouse() + ". To serve " + wanted.warehouse()
                        + " too, use tarn admin catalog adopt.");
            } else {
                update(existing.get(), wanted);
            }
            return;
        }
        services.catalogs().create(wanted);
        Adoption.Result result =
                services.adoption().run(Caller.SERVER, services.catalogs().get(wanted.name()));
        notices.add("Created the catalog " + wanted.name() + " in " + wanted.warehouse() + ", with the "
                + result.adopted() + " table(s) found there.");
        result.skipped().forEach(line -> notices.add("Not adopted: " + line));
    }
}
