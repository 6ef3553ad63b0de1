package io.tarn.cli;

import io.tarn.cli.ResultPrinter.Format;
import io.tarn.data.BatchBuilder;
import io.tarn.data.BatchReader;
import io.tarn.internal.json.Json;
import io.tarn.internal.json.JsonObject;
import io.tarn.internal.rest.RestRequest;
import io.tarn.internal.rest.RestTransport;
import io.tarn.schema.TableName;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an administrator's command works with.
 *
 * @param catalog the one that {@code -w} names
 */
record AdminSession(RestTransport server, String catalog, Console console, Format format) {
    static AdminSession open(TarnCommand tarn, @Nullable Path data, Format format) {
        Map<String, String> options = ServerOptions.of(tarn, data);
        return new AdminSession(
                RestTransport.of(options, Clock.systemUTC()),
                options.getOrDefault("warehouse", "main"),
                tarn.console(),
                format);
    }

    static String adminPath(String... names) {
        return "/admin" + RestRequest.segments(names);
    }

    String catalogPath(String... names) {
        return "/v1" + RestRequest.segments(catalog) + RestRequest.segments(names);
    }

    /** A path at or below a table. */
    String tablePath(String table, String... below) {
        TableName name = TableName.parse(table);
        return catalogPath("databases", name.database(), "tables", name.table()) + RestRequest.segments(below);
    }

    JsonObject call(RestRequest request) {
        return server.call(request, json -> json);
    }

    /** @param members names and values in turn */
    JsonObject post(String path, @Nullable Object... members) {
        return call(RestRequest.post(path, Json.object(members)));
    }

    void delete(String path) {
        server.send(RestRequest.delete(path));
    }

    List<JsonObject> list(RestRequest request, String member) {
        return server.list(request, member, JsonObject::of);
    }

    static RestRequest onlyOf(@Nullable String principal, RestRequest request) {
        return principal == null ? request : request.with("principal", principal);
    }

    void say(String message) {
        console.err().println(CellText.escape(message));
    }

    /** @param headings with spaces between them */
    void print(String headings, List<JsonObject> items, Function<JsonObject, List<Object>> cells) {
        RowType type = RowType.of(Stream.of(headings.split(" ", -1))
                .map(name -> Field.of(name, DataTypes.STRING))
                .toArray(Field[]::new));
        BatchBuilder rows = new BatchBuilder(type);
        items.forEach(item -> rows.add(cells.apply(item).stream()
                .map(cell -> cell instanceof List<?> list
                        ? list.stream().map(String::valueOf).collect(Collectors.joining(", "))
                        : cell.toString())
                .toArray()));
        ResultPrinter.print(console, format, type, BatchReader.of(rows.build()));
    }

    static Instant time(JsonObject json, String member) {
        return Instant.ofEpochMilli(json.number(member)).truncatedTo(ChronoUnit.SECONDS);
    }
}
