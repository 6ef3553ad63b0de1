package io.tarn.server.catalog;

import io.tarn.error.TarnException;
import io.tarn.server.database.Query;
import io.tarn.server.database.ServerDatabase;
import io.tarn.server.http.ApiException;
import io.tarn.storage.Location;

/** Decides which locations a request may give a table or a partition. */
public record ExternalLocations(ServerDatabase database, HostedCatalogs catalogs) {

    /** The location, if the catalog allows it and no other table or warehouse is there. */
    Location admit(HostedCatalog catalog, String spelled) {
        Location location = Places.canonical(spelled);
        if (catalog.settings().externalLocations().stream().noneMatch(allowed -> Places.contains(allowed, location))) {
            throw ApiException.forbidden("The catalog " + catalog.name() + " does not allow the location " + location
                    + ". Leave 'path' out, or ask an administrator to allow it.");
        }
        Query others = Places.overlapping(
                new Query("SELECT 1 FROM entries WHERE (name IS NOT NULL OR origin <> 'EXTERNAL')"), location);
        if (catalogs.list().stream().anyMatch(other -> Places.overlap(other.warehouse(), location))
                || database.exists(others)) {
            throw TarnException.invalidArgument(
                    "The location " + location + " overlaps a warehouse or another table. Choose another.");
        }
        return location;
    }
}
