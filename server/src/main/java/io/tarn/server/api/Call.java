package io.tarn.server.api;

import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.schema.TableName;
import io.tarn.server.access.Access;
import io.tarn.server.access.Caller;
import io.tarn.server.access.Resource;
import io.tarn.server.access.ResourceType;
import io.tarn.server.catalog.Databases;
import io.tarn.server.catalog.Entry;
import io.tarn.server.catalog.HostedCatalog;
import io.tarn.server.catalog.HostedTable;
import io.tarn.server.database.Paging;
import io.tarn.server.http.Exchange;

/** An authenticated request, and the things that its path and body name. */
public final class Call {
    private final Services services;
    private final Exchange exchange;
    private final Caller caller;
    private String detail = "";

    Call(Services services, Exchange exchange, Caller caller) {
        this.services = services;
        this.exchange = exchange;
        this.caller = caller;
    }

    public Exchange exchange() {
        return exchange;
    }

    public Caller caller() {
        return caller;
    }

    JsonObject body() {
        return exchange.body();
    }

    String parameter(String name) {
        return exchange.parameter(name);
    }

    public Paging paging() {
        return exchange.paging();
    }

    /** Tells the audit log what the path does not: never a secret. */
    public <T> T noting(T what) {
        detail += " " + what;
        return what;
    }

    String detail() {
        return detail;
    }

    public HostedCatalog catalog() {
        return services.catalogs().get(parameter("prefix"));
    }

    Databases.Database database(String name) {
        return services.databases().get(catalog().name(), name);
    }

    Entry entry(ResourceType category, TableName name) {
        return services.entries().get(catalog().name(), category, name);
    }

    void require(Resource resource, Access... anyOf) {
        services.grants().require(caller, resource, anyOf);
    }

    /** The table of the path, perhaps with a branch. */
    HostedTable table() {
        TableName name = new TableName(parameter("database"), parameter("table"));
        Entry entry = entry(ResourceType.TABLE, name.onBranch(TableName.MAIN_BRANCH));
        return new HostedTable(catalog(), entry, entry.name().onBranch(name.branch()));
    }

    static TableName identifier(JsonObject json) {
        return new TableName(json.text("database"), json.text("object"));
    }

    static Object tree(TableName name) {
        return Json.object("database", name.database(), "object", name.table());
    }
}
