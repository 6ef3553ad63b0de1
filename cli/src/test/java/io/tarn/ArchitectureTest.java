package io.tarn;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the layers that docs/architecture.md draws. */
final class ArchitectureTest {
    /** From the bottom. A package may use its own layer and those before it. */
    private static final List<List<String>> LAYERS = List.of(
            List.of(
                    "error",
                    "types",
                    "data",
                    "predicate",
                    "internal.filter",
                    "internal.cast",
                    "internal.textform",
                    "internal.sort",
                    "internal.binaryrow",
                    "internal.options",
                    "internal.json",
                    "internal.words",
                    "internal.concurrent"),
            List.of("storage", "internal.s3", "internal.hadoop"),
            List.of(
                    "internal.format",
                    "internal.codec",
                    "internal.parquet",
                    "internal.text",
                    "internal.inference",
                    "internal.csv",
                    "internal.jsonrows",
                    "internal.avro",
                    "internal.mosaic",
                    "internal.orc"),
            List.of(
                    "schema",
                    "snapshot",
                    "internal.schema",
                    "internal.snapshot",
                    "internal.manifest",
                    "internal.layout"),
            List.of(
                    "table",
                    "internal.store",
                    "internal.datafile",
                    "internal.deletion",
                    "internal.engine",
                    "internal.evolution",
                    "internal.merge",
                    "internal.lookup",
                    "internal.check",
                    "internal.scan",
                    "internal.diff",
                    "internal.stream",
                    "internal.system",
                    "internal.policy",
                    "internal.write",
                    "internal.commit",
                    "internal.compaction",
                    "internal.edit",
                    "internal.cleanup",
                    "internal.history",
                    "internal.table",
                    "internal.plain",
                    "internal.formattable",
                    "internal.objects"),
            List.of("catalog", "internal.catalog", "internal.jdbc", "internal.hive", "internal.rest"),
            List.of("operation", "cluster", "internal.pvfs"),
            List.of("procedure"),
            List.of("internal.iceberg"),
            List.of("iceberg"),
            List.of("sql", "server.database"),
            List.of("server.http"),
            List.of("server.access"),
            List.of("server.catalog"),
            List.of("server.maintenance"),
            List.of("server.api"),
            List.of("server.console"),
            List.of("cli"));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("io/tarn/testing/"))
            .importPackages("io.tarn");

    private static String[] packages(List<List<String>> layers) {
        return layers.stream()
                .flatMap(List::stream)
                .map(name -> "io.tarn." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void everyPackageHasALayer() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(LAYERS))
                .should()
                .resideOutsideOfPackages("io.tarn", "io.tarn.server")
                .check(PRODUCT);
    }

    @Test
    void layersUseOnlyThoseBelow() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(layer, layer + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(layer + 1, LAYERS.size())))
                    .check(PRODUCT);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.tarn.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void nothingNeedsPaimon() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.paimon..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheirOwnModulesNeedHadoopOrAwsAndNothingNeedsThoseModules() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "io.tarn.internal.orc..",
                        "io.tarn.internal.hadoop..",
                        "io.tarn.internal.hive..",
                        "io.tarn.internal.s3..",
                        // The server asks STS for its clients' credentials.
                        "io.tarn.server..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.hadoop..",
                        "org.apache.orc..",
                        "software.amazon..",
                        "io.tarn.internal.hive..",
                        "io.tarn.internal.orc..",
                        "io.tarn.internal.hadoop..",
                        "io.tarn.internal.s3..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheMigrationNeedsIceberg() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.tarn.iceberg..", "io.tarn.internal.iceberg..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.iceberg..", "io.tarn.internal.iceberg..")
                .check(PRODUCT);
    }

    @Test
    void onlyServeNeedsTheServer() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.tarn.server..")
                .and()
                .doNotHaveSimpleName("Serving")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.tarn.server..", "org.eclipse.jetty..", "org.flywaydb..")
                .check(PRODUCT);
    }

    @Test
    void onlySqlKnowsTheQueryEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.tarn.sql..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.duckdb..", "org.apache.arrow..")
                .check(PRODUCT);
    }

    @Test
    void theCommandLineReachesTablesThroughTheApi() {
        noClasses()
                .that()
                .resideInAnyPackage("io.tarn.cli..", "io.tarn.sql..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.tarn.internal.store..", "io.tarn.internal.manifest..", "io.tarn.internal.table..")
                .check(PRODUCT);
    }
}
