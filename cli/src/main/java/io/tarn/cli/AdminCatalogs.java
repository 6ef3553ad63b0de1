package io.tarn.cli;

import io.tarn.error.TarnException;
import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.RestRequest;
import io.tarn.internal.words.Amounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "catalog", description = "Lists, creates, alters, deletes and adopts catalogs.")
final class AdminCatalogs {
    private static final String CATALOGS = AdminSession.adminPath("catalogs");
    private static final String PLACE_HELP = "A path on the server, or a URI such as s3://bucket/warehouse.";

    @ParentCommand
    private AdminCommand admin;

    static final class Settings {
        @Option(
                names = "--option",
                paramLabel = "KEY=VALUE",
                description = "An option of its storage, or table-default.KEY. May be repeated.")
        private Map<String, String> options = new LinkedHashMap<>();

        @Option(
                names = "--options-from",
                paramLabel = "PROFILE",
                description = "A profile with such options, which keeps secrets off the command line.")
        private @Nullable String profile;

        @Option(
                names = "--external-location",
                paramLabel = "DIR",
                description = "Allow external tables below this place. May be repeated.")
        private List<String> externalLocations = new ArrayList<>();

        private Map<String, String> options(Console console) {
            Map<String, String> all = new LinkedHashMap<>(
                    profile == null ? Map.of() : Profiles.read(console).options(profile));
            all.keySet().removeAll(List.of("warehouse", "metastore"));
            all.putAll(options);
            return all;
        }

        private List<String> places() {
            return externalLocations.stream().map(AdminCatalogs::absolute).toList();
        }
    }

    @Command(description = "Lists the catalogs. Secrets are not shown.")
    void list() {
        AdminSession session = admin.open();
        session.print(
                "name warehouse options external_locations",
                session.list(RestRequest.get(CATALOGS), "catalogs"),
                json -> List.of(
                        json.text("name"),
                        json.text("warehouse"),
                        List.copyOf(json.textMap("options").entrySet()),
                        json.texts("externalLocations")));
    }

    @Command(description = "Creates an empty catalog.")
    void create(
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "WAREHOUSE", description = PLACE_HELP) String warehouse,
            @Mixin Settings settings) {
        AdminSession session = admin.open();
        session.post(
                CATALOGS,
                "name",
                name,
                "warehouse",
                absolute(warehouse),
                "options",
                settings.options(session.console()),
                "externalLocations",
                settings.places());
        session.say("Created the catalog " + name + ". Clients choose it with -w " + name + ".");
    }

    @Command(
            description =
                    "Serves the Paimon tables in a catalog's warehouse, in place. With WAREHOUSE, it creates the catalog first.")
    void adopt(
            @Parameters(paramLabel = "NAME") String name,
            @Parameters(paramLabel = "WAREHOUSE", arity = "0..1", description = PLACE_HELP) @Nullable String warehouse,
            @Mixin Settings settings) {
        AdminSession session = admin.open();
        boolean exists = warehouse == null
                || session.list(RestRequest.get(CATALOGS), "catalogs").stream()
                        .anyMatch(json -> json.text("name").equals(name)
                                && json.text("warehouse").equals(absolute(warehouse)));
        if (!exists) {
            create(name, Objects.requireNonNull(warehouse), settings);
        } else if (!settings.options(session.console()).isEmpty()
                || !settings.places().isEmpty()) {
            alter(name, settings, null, false);
        }
        JsonObject result = session.post(AdminSession.adminPath("catalogs", name, "adopt"));
        List<String> skipped = result.texts("skipped");
        skipped.forEach(line -> session.say("Not adopted: " + line));
        String summary = "Adopted " + Amounts.count(result.number("adopted"), "table");
        if (!skipped.isEmpty()) {
            throw TarnException.invalidArgument(summary + ", but not all. Mend the others, and adopt again.");
        }
        session.say(summary + ".");
    }

    @Command(description = "Sets options. External locations, if any are given, replace the old ones.")
    void alter(
            @Parameters(paramLabel = "NAME") String name,
            @Mixin Settings settings,
            @Option(names = "--remove-option", paramLabel = "KEY", description = "May be repeated.") @Nullable
                    List<String> removals,
            @Option(names = "--no-external-locations", description = "Allow no new external table.")
                    boolean clearsPlaces) {
        AdminSession session = admin.open();
        session.post(
                AdminSession.adminPath("catalogs", name),
                "updates",
                settings.options(session.console()),
                "removals",
                removals,
                "externalLocations",
                settings.places().isEmpty() && !clearsPlaces ? null : settings.places());
        session.say("Changed the catalog " + name + ".");
    }

    @Command(description = "Forgets a catalog that has no databases. No file is deleted.")
    void delete(@Parameters(paramLabel = "NAME") String name) {
        AdminSession session = admin.open();
        session.delete(AdminSession.adminPath("catalogs", name));
        session.say("Deleted the catalog " + name + ".");
    }

    private static String absolute(String place) {
        return CatalogOptions.location(place).path();
    }
}
