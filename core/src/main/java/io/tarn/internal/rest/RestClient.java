package io.tarn.internal.rest;

import static io.tarn.internal.rest.RestRequest.delete;
import static io.tarn.internal.rest.RestRequest.get;
import static io.tarn.internal.rest.RestRequest.post;
import static io.tarn.internal.rest.RestRequest.segments;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.json.Json;
import io.tarn.internal.rest.wire.ChangeJson;
import io.tarn.internal.rest.wire.DefinitionJson;
import io.tarn.internal.schema.ViewJson;
import io.tarn.schema.SchemaChange;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.View;
import io.tarn.schema.ViewChange;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one catalog on a server, each as the protocol has it and with no rule added. Thread-safe. Calls that are not
 * here can be made with {@link #transport()} and {@link #path}.
 */
public final class RestClient {
    private final RestTransport transport;
    private final Map<String, String> options;
    private final String root;

    private RestClient(RestTransport transport, Map<String, String> options) {
        this.transport = transport;
        this.options = Collections.unmodifiableMap(options);
        root = "/v1"
                + RestOptions.PREFIX
                        .find(options)
                        .filter(prefix -> !prefix.isEmpty())
                        .map(RestRequest::segments)
                        .orElse("");
    }

    /** Asks the server for the catalog that {@code warehouse} names. The server cannot change the address or the credentials. */
    public static RestClient connect(Map<String, String> options, Clock clock) {
        RestTransport first = RestTransport.of(options, clock);
        RestRequest request = get("/v1/config").named("GetConfig");
        Map<String, String> merged = first.call(
                CatalogOptions.WAREHOUSE
                        .find(options)
                        .map(name -> request.with("warehouse", name))
                        .orElse(request),
                config -> {
                    Map<String, String> all = config.textMap("defaults");
                    all.putAll(options);
                    all.putAll(config.textMap("overrides"));
                    return all;
                });
        return new RestClient(first.tunedBy(merged), merged);
    }

    /** The server's defaults, then the client's options, then the server's overrides. They include the credentials. */
    public Map<String, String> options() {
        return options;
    }

    public RestTransport transport() {
        return transport;
    }

    /** A path within the catalog. */
    public String path(String... names) {
        return root + segments(names);
    }

    /** A path at or below a table. */
    public String path(TableName table, String... below) {
        return path("databases", table.database(), "tables", table.table()) + segments(below);
    }

    public List<String> listDatabases() {
        return names(get(path("databases")).named("ListDatabases"), "databases");
    }

    public Map<String, String> databaseOptions(String database) {
        return transport.call(get(path("databases", database)).named("GetDatabase"), json -> json.textMap("options"));
    }

    public void createDatabase(String database, Map<String, String> properties) {
        transport.send(post(path("databases"), Json.object("name", database, "options", properties))
                .named("CreateDatabase"));
    }

    public void alterDatabase(String database, Map<String, String> updates, Set<String> removals) {
        transport.send(
                post(path("databases", database), Json.object("removals", List.copyOf(removals), "updates", updates))
                        .named("AlterDatabase"));
    }

    /** A server may drop whatever the database holds with it. */
    public void dropDatabase(String database) {
        transport.send(delete(path("databases", database)).named("DropDatabase"));
    }

    public List<String> listTables(String database) {
        return names(get(path("databases", database, "tables")).named("ListTables"), "tables");
    }

    public TableEntry table(TableName name) {
        return transport.call(get(path(name)).named("GetTable"), json -> TableEntry.fromTree(name.database(), json));
    }

    public void createTable(TableName name, TableDefinition definition) {
        transport.send(
                post(path("databases", name.database(), "tables"), creation(name, DefinitionJson.toTree(definition)))
                        .named("CreateTable"));
    }

    /** Whether the server has {@link #stageTable}, which is Tarn's addition to the protocol. */
    public boolean stagesTables() {
        return Boolean.parseBoolean(options.get("tarn.staged-create"));
    }

    /** Creates a hidden table, under a temporary name by which it is written or dropped. */
    public TableEntry stageTable(TableName name, TableDefinition definition) {
        Map<String, @Nullable Object> body = creation(name, DefinitionJson.toTree(definition));
        body.put("staged", true);
        return transport.call(
                post(path("databases", name.database(), "tables"), body),
                json -> TableEntry.fromTree(name.database(), json));
    }

    /** Gives a staged table its name, and creates its database if need be. */
    public void publishTable(String id) {
        transport.send(post(path("tables", "id", id, "publish"), Map.of()));
    }

    public void alterTable(TableName name, List<SchemaChange> changes) {
        transport.send(post(path(name), Map.of("changes", ChangeJson.schemaChangeTrees(changes)))
                .named("AlterTable"));
    }

    public void renameTable(TableName name, TableName newName) {
        transport.send(post(path("tables", "rename"), renaming(name, newName)).named("RenameTable"));
    }

    public void dropTable(TableName name) {
        transport.send(delete(path(name)).named("DropTable"));
    }

    public DataToken dataToken(TableName name) {
        return transport.call(
                get(path(name, "token")).named("GetTableToken"),
                json -> new DataToken(json.textMap("token"), json.number("expiresAtMillis", 0)));
    }

    public List<String> listViews(String database) {
        return names(get(path("databases", database, "views")).named("ListViews"), "views");
    }

    public View view(TableName name) {
        return transport.call(get(viewPath(name)).named("GetView"), json -> ViewJson.fromTree(json.object("schema")));
    }

    public void createView(TableName name, View view) {
        transport.send(post(path("databases", name.database(), "views"), creation(name, ViewJson.toTree(view)))
                .named("CreateView"));
    }

    public void alterView(TableName name, List<ViewChange> changes) {
        transport.send(post(viewPath(name), Map.of("changes", ChangeJson.viewChangeTrees(changes)))
                .named("AlterView"));
    }

    /** Whether the server has {@link #replaceView}, which is Tarn's addition to the protocol. */
    boolean replacesViews() {
        return Boolean.parseBoolean(options.get("tarn.replace-view"));
    }

    void replaceView(TableName name, View view) {
        transport.send(post(viewPath(name), Map.of("changes", List.of(), "schema", ViewJson.toTree(view)))
                .named("AlterView"));
    }

    public void renameView(TableName name, TableName newName) {
        transport.send(post(path("views", "rename"), renaming(name, newName)).named("RenameView"));
    }

    public void dropView(TableName name) {
        transport.send(delete(viewPath(name)).named("DropView"));
    }

    private String viewPath(TableName name) {
        return path("databases", name.database(), "views", name.table());
    }

    private List<String> names(RestRequest request, String member) {
        return transport.list(request, member, String::valueOf).stream()
                .distinct()
                .sorted()
                .toList();
    }

    private static Map<String, @Nullable Object> creation(TableName name, Object schema) {
        return Json.object("identifier", identifier(name), "schema", schema);
    }

    private static Object renaming(TableName name, TableName newName) {
        return Json.object("source", identifier(name), "destination", identifier(newName));
    }

    private static Object identifier(TableName name) {
        return Json.object("database", name.database(), "object", name.table());
    }

    /** The catalog for a message. */
    @Override
    public String toString() {
        return CatalogOptions.WAREHOUSE.find(options).map(name -> name + " at ").orElse("") + transport.server();
    }
}
