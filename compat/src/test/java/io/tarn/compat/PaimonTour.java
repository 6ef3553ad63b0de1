package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.compat.Engine.Change;
import io.tarn.schema.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;

/** A table's life in the calls that Paimon 1.3 and 2.1 share. It leaves the table {@code kept}. */
public final class PaimonTour {
    /** What {@code pypaimon_tour.py} leaves too. */
    static final List<List<Object>> KEPT = List.of(row(1, "a", null), row(2, "a", null), row(4, "d", 7L));

    private PaimonTour() {}

    public static void run(Path scratch, Map<String, String> options, String database) throws Exception {
        PaimonEngine paimon = new PaimonEngine(scratch, options);
        Catalog catalog = paimon.catalog();
        TableName name = new TableName(database, "orders");
        Identifier id = Identifier.create(database, "orders");
        catalog.createDatabase(database, false);
        paimon.create(name, keyValue("bucket", "1"));
        assertThat(paimon.read(name)).isEmpty();
        paimon.write(name, Change.inserts(List.of(row(1, "a"), row(2, "a"))));
        paimon.table(name).createTag("first");
        paimon.write(name, Change.inserts(List.of(row(2, "b"))));
        paimon.compact(name);

        paimon.table(name).createBranch("audit", "first");
        assertThat(catalog.listBranches(id)).containsExactly("audit");
        paimon.write(name.onBranch("audit"), Change.inserts(List.of(row(3, "c"))));
        assertThat(paimon.read(name)).containsExactly(row(1, "a"), row(2, "b"));
        paimon.table(name).fastForward("audit");
        paimon.table(name).deleteBranch("audit");
        assertThat(paimon.read(name)).containsExactlyInAnyOrder(row(1, "a"), row(2, "a"), row(3, "c"));
        paimon.table(name).rollbackTo("first");
        paimon.table(name).deleteTag("first");

        paimon.alter(name, SchemaChange.addColumn("n", DataTypes.BIGINT()));
        paimon.write(name, Change.inserts(List.of(row(4, "d", 7L))));
        assertThat(paimon.expireAllButLatest(name)).isOne();
        catalog.renameTable(id, Identifier.create(database, "kept"), false);
        assertThat(paimon.read(new TableName(database, "kept"))).containsExactlyInAnyOrderElementsOf(KEPT);

        paimon.create(name, keyValue());
        catalog.dropTable(id, false);
        assertThat(catalog.listTables(database)).containsExactly("kept");
        assertThatThrownBy(() -> catalog.getTable(id)).isInstanceOf(Catalog.TableNotExistException.class);
        catalog.close();
    }
}
