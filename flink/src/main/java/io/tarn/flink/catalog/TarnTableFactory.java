package io.tarn.flink.catalog;

import io.tarn.catalog.Catalog;
import io.tarn.cluster.CatalogHandle;
import io.tarn.flink.job.FlinkOptions;
import io.tarn.flink.job.JobTable;
import io.tarn.flink.sink.TarnTableSink;
import io.tarn.flink.source.TarnTableSource;
import io.tarn.flink.types.FlinkTypes;
import io.tarn.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;

/** Makes the sources and sinks of a catalog's tables. */
record TarnTableFactory(Catalog catalog, CatalogHandle handle)
        implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    /** A CREATE TABLE AS statement hands these to its sink, though the table does not keep them as options. */
    private static final Set<String> DEFINING_OPTIONS = Set.of("connector", "primary-key", "partition");

    @Override
    public String factoryIdentifier() {
        return "tarn";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        boolean isStreaming =
                context.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.STREAMING;
        return new TarnTableSource(
                tableOf(context),
                FlinkTypes.physicalColumns(context.getCatalogTable().getResolvedSchema()),
                isStreaming);
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        return new TarnTableSink(tableOf(context), context.getCatalogTable().getResolvedSchema());
    }

    /** Flink has merged any hints into the stored options. They beat the session's settings. */
    private JobTable tableOf(Context context) {
        Table stored =
                catalog.table(TarnCatalog.nameOf(context.getObjectIdentifier().toObjectPath()));
        Map<String, String> options =
                FlinkOptions.ofSession(settings(context.getConfiguration()), context.getObjectIdentifier());
        Set<String> hinted =
                context.getCatalogTable().getOrigin() instanceof HintedTable table ? table.hinted() : Set.of();
        context.getCatalogTable().getOptions().forEach((key, value) -> {
            if (value.equals(stored.schema().options().get(key))) {
                if (hinted.contains(key)) {
                    options.remove(key);
                }
            } else if (!DEFINING_OPTIONS.contains(key)) {
                options.put(key, value);
            }
        });
        return JobTable.of(handle, stored, options);
    }

    private static Map<String, String> settings(ReadableConfig session) {
        if (session instanceof TableConfig layered) {
            Map<String, String> settings = new HashMap<>(settings(layered.getRootConfiguration()));
            settings.putAll(layered.getConfiguration().toMap());
            return settings;
        }
        return session.toMap();
    }
}
