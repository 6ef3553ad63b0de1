package io.tarn.internal.catalog;

import io.tarn.internal.datafile.FileFormats;
import io.tarn.internal.engine.EngineOptions;
import io.tarn.internal.schema.SchemaFactory;
import io.tarn.internal.schema.TableFeatures;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.table.TableOptions;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns definitions into the schemas of new tables, with the catalog's {@code table-default.KEY} options. */
public record FirstSchemas(Map<String, String> catalogOptions, Clock clock) {
    private static final String DEFAULT_PREFIX = "table-default.";

    public TableSchema of(TableName name, TableDefinition definition) {
        if (TableType.of(definition.options()).isPlain()) {
            return PlainTables.first(name, definition, clock);
        }
        TableSchema schema = forAnyClient(definition);
        TableFeatures.checkWritable(name, schema);
        return schema;
    }

    /** Does not refuse the features that Paimon has and Tarn lacks. */
    public TableSchema forAnyClient(TableDefinition definition) {
        Map<String, String> options = new LinkedHashMap<>(definition.options());
        catalogOptions.forEach((key, value) -> {
            if (key.startsWith(DEFAULT_PREFIX)) {
                options.putIfAbsent(key.substring(DEFAULT_PREFIX.length()), value);
            }
        });
        TableSchema schema = SchemaFactory.create(definition.withOptions(options), clock.millis());
        TableOptions.check(options, schema);
        return FileFormats.withSafeDefaults(EngineOptions.withSafeDefaults(schema));
    }
}
