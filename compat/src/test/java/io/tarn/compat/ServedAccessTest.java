package io.tarn.compat;

import static io.tarn.testing.Rows.row;
import static io.tarn.testing.TableFixtures.keyValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tarn.compat.Engine.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.management.ColumnMask;
import org.apache.paimon.management.DataPolicy;
import org.apache.paimon.management.ListPermissionsRequest;
import org.apache.paimon.management.ListPoliciesRequest;
import org.apache.paimon.management.PermissionAssignment;
import org.apache.paimon.management.PermissionColumns;
import org.apache.paimon.management.PermissionResource;
import org.apache.paimon.management.PolicyManagement;
import org.apache.paimon.management.PolicyType;
import org.apache.paimon.management.ResourceType;
import org.apache.paimon.management.RowFilter;
import org.apache.paimon.predicate.FieldRef;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.predicate.UpperTransform;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.utils.JsonSerdeUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Permissions and policies, managed through Paimon's API and obeyed by its reader. */
final class ServedAccessTest extends Served {
    private final String user = "user" + database;
    private final PermissionResource table = new PermissionResource(ResourceType.TABLE, database, "t", null, null);
    private PaimonEngine theirs;

    @BeforeEach
    void createTableAndUser() throws Exception {
        paimon.create(name, keyValue("bucket", "1", "commit.max-retries", "0"));
        write(row(1, "a"), row(2, "b"), row(3, "c"));
        Map<String, String> options = server.clientOptions(server.newUser(user));
        server.grant(user, "CREATEDATABASE", "CATALOG", "");
        theirs = new PaimonEngine(directory, options);
    }

    private void grant(String access) {
        catalog.permissionManagement().grantPermission(new PermissionAssignment(table, access, user, null));
    }

    @Test
    void grantsAreGivenListedAndRevoked() throws Exception {
        refused(Catalog.TableNoPermissionException.class, () -> theirs.read(name));
        grant("SELECT");
        assertThat(theirs.read(name)).hasSize(3);
        assertThatThrownBy(() -> theirs.write(name, Change.inserts(List.of(row(4, "d")))))
                .hasStackTraceContaining("UPDATE");
        refused(Catalog.TableNoPermissionException.class, () -> theirs.catalog().dropTable(id, false));
        grant("UPDATE");
        grant("ALTER");
        theirs.write(name, Change.inserts(List.of(row(5, "e"))));
        assertThat(theirs.read(name)).hasSize(4);
        assertThat(paged((size, token) -> catalog.permissionManagement()
                        .listPermissions(new ListPermissionsRequest(
                                ResourceType.TABLE, database, "t", null, null, user, null, token, size))))
                .map(PermissionAssignment::getAccess)
                .containsExactlyInAnyOrder("SELECT", "UPDATE", "ALTER");
        List.of("SELECT", "UPDATE")
                .forEach(access -> catalog.permissionManagement().revokePermission(table, access, user));
        assertThatThrownBy(() -> theirs.read(name)).hasStackTraceContaining("SELECT");
    }

    @Test
    void aColumnGrantShowsOnlyItsColumns() throws Exception {
        catalog.permissionManagement()
                .grantPermission(new PermissionAssignment(
                        new PermissionResource(ResourceType.COLUMN, database, "t", null, null),
                        "SELECT",
                        user,
                        new PermissionColumns(List.of("k"), null),
                        null));
        assertThatThrownBy(() -> theirs.read(name)).hasStackTraceContaining("column v");
        ReadBuilder keys = theirs.table(name).newReadBuilder().withProjection(new int[] {0});
        List<Integer> found = new ArrayList<>();
        keys.newRead().createReader(keys.newScan().plan()).forEachRemaining(row -> found.add(row.getInt(0)));
        assertThat(found).containsExactly(1, 2, 3);
    }

    @Test
    void theReaderShowsFilteredAndMaskedRows() throws Exception {
        grant("SELECT");
        var columns = catalog.getTable(id).rowType();
        PolicyManagement policies = catalog.policyManagement();
        DataPolicy filter = DataPolicy.rowFilter(
                table, new RowFilter(JsonSerdeUtil.toFlatJson(new PredicateBuilder(columns).greaterThan(0, 1))), user);
        policies.createPolicy(filter);
        policies.createPolicy(DataPolicy.columnMask(
                table,
                new ColumnMask(
                        "v",
                        JsonSerdeUtil.toFlatJson(
                                new UpperTransform(List.of(new FieldRef(1, "v", columns.getTypeAt(1)))))),
                user));
        assertThat(theirs.read(name)).containsExactly(row(2, "B"), row(3, "C"));
        assertThat(paimon.read(name)).containsExactly(row(1, "a"), row(2, "b"), row(3, "c"));
        assertThat(paged((size, token) ->
                        policies.listPolicies(new ListPoliciesRequest(table, null, user, null, token, size))))
                .map(DataPolicy::type)
                .containsExactlyInAnyOrder(PolicyType.values());
        refused(PolicyManagement.PolicyAlreadyExistException.class, () -> policies.createPolicy(filter));
        assertThatThrownBy(() -> paimon.alter(name, SchemaChange.renameColumn("v", "w")))
                .hasMessageContaining("policy");

        policies.dropPolicy(table, PolicyType.ROW_FILTER, user, null, false);
        policies.dropPolicy(table, PolicyType.ROW_FILTER, user, null, true);
        assertThatThrownBy(() -> policies.dropPolicy(table, PolicyType.ROW_FILTER, user, null, false))
                .hasMessageContaining("no policy");
        assertThat(theirs.read(name)).containsExactly(row(1, "A"), row(2, "B"), row(3, "C"));
    }

    @Test
    void noFastForwardTakesAColumnFromUnderAPolicy() throws Exception {
        catalog.createBranch(id, "b", null);
        paimon.alter(
                name.onBranch("b"),
                SchemaChange.renameColumn("v", "w"),
                SchemaChange.addColumn("v", org.apache.paimon.types.DataTypes.STRING()));
        paimon.write(name.onBranch("b"), Change.inserts(List.of(row(1, "secret", "x"))));
        catalog.policyManagement()
                .createPolicy(DataPolicy.columnMask(table, new ColumnMask("v", "{\"name\":\"NULL\"}"), user));
        assertThatThrownBy(() -> catalog.fastForward(id, "b")).hasMessageContaining("policy");
    }
}
