package io.tarn.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.predicate.Predicate;
import io.tarn.schema.TableName;
import io.tarn.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty warehouse, with Tarn and Paimon on it. */
abstract class BothEngines {
    static final TableName NAME = TableName.parse("t");

    @TempDir
    Path warehouse;

    TarnEngine tarn;
    PaimonEngine paimon;
    PaimonConnector connector;

    @BeforeEach
    final void openEngines() throws Exception {
        tarn = new TarnEngine(warehouse);
        paimon = new PaimonEngine(warehouse);
        connector = new PaimonConnector(paimon, warehouse.resolve("scratch"));
    }

    final Path directoryOf(TableName name) {
        return warehouse.resolve(name.database() + ".db").resolve(name.table());
    }

    /** The relative paths of a table's files. */
    final List<Path> filesOf(TableName name) throws IOException {
        try (Stream<Path> files = Files.walk(directoryOf(name))) {
            return files.filter(Files::isRegularFile)
                    .map(directoryOf(name)::relativize)
                    .sorted()
                    .toList();
        }
    }

    final void assertBothRead(List<List<Object>> expected, Predicate filter) throws Exception {
        assertThat(Rows.sorted(paimon.read(NAME, filter))).as("Paimon").isEqualTo(Rows.sorted(expected));
        assertThat(Rows.sorted(tarn.read(NAME, filter))).as("Tarn").isEqualTo(Rows.sorted(expected));
    }
}
