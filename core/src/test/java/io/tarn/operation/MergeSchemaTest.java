package io.tarn.operation;

import static io.tarn.testing.Failures.assertFails;
import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.store.MemoryBudget;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.table.Table;
import io.tarn.testing.ObservedStorage;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads that change a table's columns. */
final class MergeSchemaTest {
    @TempDir
    Path directory;

    private final ObservedStorage storage = new ObservedStorage();
    private Catalog catalog;
    private TableSchema original;

    @BeforeEach
    void createTable() {
        catalog = TableFixtures.catalog(directory.resolve("warehouse"), storage, new MemoryBudget(1 << 28, 2));
        Table table = catalog.createTable(
                NAME,
                TableDefinition.of(
                                Field.of("k", DataTypes.INT),
                                Field.of("a", DataTypes.INT),
                                new Field(Field.NO_ID, "b", DataTypes.INT.notNull(), null, "7"),
                                Field.of("r", DataTypes.row(Field.of("x", DataTypes.INT))))
                        .withPrimaryKey("k"));
        TableFixtures.insert(table, row(1, 1, 1, row(1)));
        original = table.schema();
    }

    private Load csv(String text) throws IOException {
        return Load.of(List.of(Files.writeString(directory.resolve("in.csv"), text)), NAME);
    }

    private String columns() {
        return catalog.table(NAME).schema().columns().toString().replace("`", "");
    }

    @Test
    void csvWidensOnlyTheColumnsWhoseCellsNeedIt() throws IOException {
        Load load = csv("k,A,b,day\n2,5000000000,2,2024-01-02\n");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> load.run(catalog), "'day'", "--merge-schema");
        load.mergingSchema().run(catalog);
        assertThat(columns()).isEqualTo("ROW<k INT NOT NULL, a BIGINT, b INT NOT NULL, r ROW<x INT>, day DATE>");
        assertThat(csv("k,a\n3,1.5\n,\n").mergingSchema().run(catalog).skippedEmptyRows())
                .isOne();
        assertThat(TableFixtures.read(catalog.table(NAME)))
                .containsExactly(
                        row(1, 1.0, 1, row(1), null),
                        row(2, 5e9, 2, null, LocalDate.of(2024, 1, 2)),
                        row(3, 1.5, 7, null, null));
    }

    @Test
    void parquetAddsAndWidensNestedFields() {
        Table other = catalog.createTable(
                TableName.parse("other"),
                TableDefinition.of(
                        Field.of("k", DataTypes.BIGINT),
                        Field.of("a", DataTypes.decimal(4, 2)),
                        Field.of(
                                "r", DataTypes.row(Field.of("y", DataTypes.STRING), Field.of("x", DataTypes.BIGINT)))));
        TableFixtures.insert(other, row(2, null, row("y", 2)));
        Path file = directory.resolve("in.parquet");
        Export.to(file).run(other.newScan());
        Load load = Load.of(List.of(file), NAME);
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> load.run(catalog), "'r.y'", "--merge-schema");
        load.mergingSchema().run(catalog);
        assertThat(columns())
                .isEqualTo("ROW<k INT NOT NULL, a DECIMAL(12, 2), b INT NOT NULL, r ROW<x BIGINT, y STRING>>");
        assertThat(TableFixtures.read(catalog.table(NAME))).contains(row(2, null, 7, row(2L, "y")));
    }

    @Test
    void aBadRowLeavesTheSchemaUntouched() throws IOException {
        Load load = csv("k,a,more\n2,oops,1\n").mergingSchema();
        assertFails(ErrorCode.INVALID_DATA, () -> load.run(catalog), "line 2", "'oops'");
        assertThat(catalog.table(NAME).schema()).isEqualTo(original);
    }

    @Test
    void aFailedWriteChangesTheColumnsBack() throws IOException {
        Load load = csv("k,a,more\n2,5000000000,1\n").mergingSchema();
        storage.listen((operation, location, moment) -> {
            if (operation.equals("create") && location.name().endsWith(".parquet")) {
                throw new TarnException(ErrorCode.STORAGE, "The disk is full");
            }
        });
        assertFails(ErrorCode.STORAGE, () -> load.run(catalog), "full");
        assertThat(catalog.table(NAME).schema().columns()).isEqualTo(original.columns());
    }
}
