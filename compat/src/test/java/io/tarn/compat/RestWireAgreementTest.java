package io.tarn.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.paimon.schema.SchemaChange.addColumn;
import static org.apache.paimon.schema.SchemaChange.dropColumn;
import static org.apache.paimon.schema.SchemaChange.dropPrimaryKey;
import static org.apache.paimon.schema.SchemaChange.removeOption;
import static org.apache.paimon.schema.SchemaChange.renameColumn;
import static org.apache.paimon.schema.SchemaChange.setOption;
import static org.apache.paimon.schema.SchemaChange.updateColumnComment;
import static org.apache.paimon.schema.SchemaChange.updateColumnDefaultValue;
import static org.apache.paimon.schema.SchemaChange.updateColumnNullability;
import static org.apache.paimon.schema.SchemaChange.updateColumnPosition;
import static org.apache.paimon.schema.SchemaChange.updateColumnType;
import static org.apache.paimon.schema.SchemaChange.updateComment;
import static org.apache.paimon.view.ViewChange.addDialect;
import static org.apache.paimon.view.ViewChange.dropDialect;
import static org.apache.paimon.view.ViewChange.updateDialect;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.internal.rest.wire.ChangeJson;
import io.tarn.internal.rest.wire.DlfSigning;
import io.tarn.internal.schema.SchemaEditor;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.schema.ViewChange;
import io.tarn.testing.PolicyText;
import io.tarn.testing.RecordingServer;
import io.tarn.testing.RecordingServer.Answer;
import io.tarn.testing.RecordingServer.Request;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.options.Options;
import org.apache.paimon.rest.RESTApi;
import org.apache.paimon.rest.requests.AlterTableRequest;
import org.apache.paimon.rest.requests.AlterViewRequest;
import org.apache.paimon.schema.SchemaChange.Move;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Paimon's own REST client sends, read by Tarn, and the reverse. */
final class RestWireAgreementTest {
    private static final Identifier TABLE = new Identifier("a b+é", "t");

    private final RecordingServer server = new RecordingServer();

    @AfterEach
    void stop() {
        server.close();
    }

    private RESTApi paimon(Map<String, String> more) {
        server.answer(request -> Answer.ok(Map.of("defaults", Map.of("prefix", "p"), "tables", List.of())));
        Options options = new Options(more);
        options.set("uri", server.uri());
        return new RESTApi(options);
    }

    private RESTApi paimon() {
        return paimon(Map.of("token.provider", "bear", "token", "test-token"));
    }

    private List<?> sentChanges() {
        return server.requests().get(server.requests().size() - 1).json().list("changes");
    }

    private static String request(List<Object> changes) {
        return PolicyText.text(Map.of("changes", changes));
    }

    @ParameterizedTest
    @CsvSource({
        "default, s3://b/x y*~+é",
        "openapi, s3://b/x y*~+é",
        "openapi-v4, s3://b/x y*~+é",
        "default, ''",
        "openapi, ''",
        "openapi-v4, ''"
    })
    void acceptsPaimonsSignatures(String algorithm, String warehouse) {
        RESTApi api = paimon(Map.of(
                "token.provider",
                "dlf",
                "dlf.access-key-id",
                "id",
                "dlf.access-key-secret",
                "dummy",
                "dlf.security-token",
                "temporary",
                "dlf.region",
                "cn-test",
                "dlf.signing-algorithm",
                algorithm,
                "warehouse",
                warehouse));
        api.listTablesPaged(TABLE.getDatabaseName(), 7, "a b*~=&", "x%", null);
        api.createDatabase("é", Map.of("k", "ü"));
        api.dropTable(TABLE);

        assertThat(server.requests()).hasSize(4);
        for (Request sent : server.requests()) {
            assertThat(DlfSigning.accessKeyId(sent.headers().get("authorization")))
                    .contains("id");
            DlfSigning.verify(
                    sent.method(),
                    sent.path(),
                    sent.query(),
                    sent.headers(),
                    sent.body().getBytes(UTF_8),
                    "dummy",
                    Instant.now());
        }
    }

    @Test
    void bothReadEachOthersSchemaChanges() throws IOException {
        org.apache.paimon.types.DataType text = PaimonTypes.of(DataTypes.STRING);
        List<org.apache.paimon.schema.SchemaChange> changes = List.of(
                setOption("a", "1"),
                removeOption("b"),
                updateComment("why"),
                dropPrimaryKey(),
                addColumn("n", text, "new", Move.first("n")),
                addColumn(new String[] {"r", "g"}, text, null, Move.before("g", "f")),
                renameColumn(new String[] {"r", "f"}, "h"),
                dropColumn("gone"),
                updateColumnType("k", PaimonTypes.of(DataTypes.BIGINT), true),
                updateColumnNullability("k", true),
                updateColumnComment("k", "key"),
                updateColumnDefaultValue(new String[] {"n"}, "x"),
                updateColumnPosition(Move.last("k")),
                updateColumnPosition(Move.after("n", "r")));
        paimon().alterTable(TABLE, changes);
        List<SchemaChange> read = ChangeJson.schemaChanges(sentChanges());

        TableSchema before = SchemaFactory.create(
                TableDefinition.of(
                                Field.of("k", DataTypes.INT),
                                Field.of("gone", DataTypes.INT),
                                Field.of("r", RowType.of(Field.of("f", DataTypes.INT))))
                        .withPrimaryKey("k")
                        .withOption("b", "2"),
                0);
        TableSchema after = SchemaEditor.apply(before, read, 0);
        assertThat(after.columns()).hasToString("ROW<`r` ROW<`g` STRING, `h` INT>, `n` STRING, `k` BIGINT>");
        assertThat(after.primaryKey()).isEmpty();
        assertThat(after.options()).isEqualTo(Map.of("a", "1"));

        paimon().alterTable(
                        TABLE,
                        RESTApi.fromJson(request(ChangeJson.schemaChangeTrees(read)), AlterTableRequest.class)
                                .getChanges());
        assertThat(ChangeJson.schemaChanges(sentChanges())).isEqualTo(read);
    }

    @Test
    void aNewTypeBringsItsNullabilityUnlessThatIsKept() {
        paimon().alterTable(TABLE, List.of(updateColumnType("k", PaimonTypes.of(DataTypes.BIGINT))));

        assertThat(ChangeJson.schemaChanges(sentChanges()))
                .containsExactly(
                        SchemaChange.retypeColumn("k", DataTypes.BIGINT),
                        new SchemaChange.SetNullable(List.of("k"), true));
    }

    @Test
    void bothReadEachOthersViewChanges() throws IOException {
        List<ViewChange> changes = List.of(
                new ViewChange.AddDialect("a", "1"),
                new ViewChange.UpdateDialect("b", "2"),
                new ViewChange.DropDialect("c"),
                new ViewChange.SetOption("k", "v"),
                new ViewChange.ResetOption("k"),
                new ViewChange.SetComment("why"));

        List<org.apache.paimon.view.ViewChange> theirs = RESTApi.fromJson(
                        request(ChangeJson.viewChangeTrees(changes)), AlterViewRequest.class)
                .viewChanges();
        paimon().alterView(TABLE, theirs);

        assertThat(theirs).startsWith(addDialect("a", "1"), updateDialect("b", "2"), dropDialect("c"));
        assertThat(ChangeJson.viewChanges(sentChanges())).isEqualTo(changes);
    }
}
