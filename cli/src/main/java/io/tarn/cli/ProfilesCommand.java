package io.tarn.cli;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.words.Amounts;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "profiles", description = "Lists the catalog profiles.")
final class ProfilesCommand implements Runnable {
    @ParentCommand
    private TarnCommand tarn;

    @Override
    public void run() {
        Console console = tarn.console();
        Profiles profiles = Profiles.read(console);
        int width = profiles.byName().keySet().stream()
                .mapToInt(String::length)
                .max()
                .orElse(1);
        profiles.byName().forEach((name, options) -> {
            // Any other option may hold a secret, and so may these parts of an address.
            String warehouse = CatalogOptions.WAREHOUSE
                    .find(options)
                    .orElse("")
                    .replaceAll("//.*@", "//***@")
                    .replaceAll("\\?.*", "?***");
            console.out()
                    .println(String.format(
                                    "%-" + width + "s  %-10s  %s",
                                    name,
                                    CatalogOptions.METASTORE.get(options),
                                    warehouse)
                            .strip());
        });
        console.err().println(Amounts.count(profiles.byName().size(), "profile") + " in " + profiles.file() + ".");
    }
}
