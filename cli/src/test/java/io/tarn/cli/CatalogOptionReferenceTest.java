package io.tarn.cli;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.catalog.CatalogProvider;
import io.tarn.internal.options.Option;
import io.tarn.testing.GeneratedDocs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** This module is the one that has every metastore on its class path. */
final class CatalogOptionReferenceTest {
    private static final String INTRODUCTION = """
            # Catalog options

            Set these with `-c`, in a [profile](catalogs.md#profiles), or in the map for `Tarn.catalog`. Keys that start with
            `jdbc.` go to the JDBC driver, and `table-default.KEY` gives new tables the [table option](options.md) `KEY`.
            For the keys of S3 and Hadoop, see [Storage](storage.md).

            """;

    @Test
    void theReferenceListsEveryOption() throws IOException {
        List<Option<?>> options = new ArrayList<>(CatalogOptions.OPTIONS);
        ServiceLoader.load(CatalogProvider.class).forEach(provider -> options.addAll(provider.options()));
        GeneratedDocs.assertCurrent("catalog-options.md", INTRODUCTION + GeneratedDocs.tableOf(options));
    }
}
