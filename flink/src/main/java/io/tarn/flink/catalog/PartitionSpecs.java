package io.tarn.flink.catalog;

import static java.util.Objects.requireNonNull;

import io.tarn.data.Batch;
import io.tarn.error.TarnException;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.textform.TextForm;
import io.tarn.operation.TablePartitions;
import io.tarn.predicate.Predicate;
import io.tarn.procedure.PartitionArguments;
import io.tarn.table.Table;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.catalog.CatalogPartitionSpec;

/** A table's partitions as Flink names them: each key with a text. */
record PartitionSpecs(Table table) {
    List<CatalogPartitionSpec> list(Predicate condition) {
        Batch values = new TablePartitions(table).list(condition);
        RowType keys = values.type();
        String nullName =
                LayoutOptions.DEFAULT_PARTITION_NAME.get(table.schema().options());
        List<CatalogPartitionSpec> specs = new ArrayList<>();
        for (int row = 0; row < values.rowCount(); row++) {
            Map<String, String> spec = new LinkedHashMap<>();
            for (int i = 0; i < keys.size(); i++) {
                spec.put(
                        keys.field(i).name(),
                        values.column(i).isNull(row)
                                ? nullName
                                : TextForm.format(keys.typeAt(i), values.column(i), row));
            }
            specs.add(new CatalogPartitionSpec(spec));
        }
        return specs;
    }

    List<CatalogPartitionSpec> list(CatalogPartitionSpec partial) {
        return list(matching(partial));
    }

    void drop(CatalogPartitionSpec partial) {
        new TablePartitions(table).drop(matching(partial));
    }

    void add(CatalogPartitionSpec spec) {
        Map<String, String> texts = spec.getPartitionSpec();
        if (!texts.keySet().equals(Set.copyOf(table.schema().partitionKeys()))) {
            throw TarnException.invalidArgument("A partition of " + table.name() + " needs a value for each of "
                    + table.schema().partitionKeys() + ", and no other.");
        }
        new TablePartitions(table)
                .add(
                        table.schema().partitionType().fields().stream()
                                .map(key -> TextForm.parse(
                                        "The partition key " + key.name(),
                                        key.type(),
                                        requireNonNull(texts.get(key.name()))))
                                .toList(),
                        null);
    }

    private Predicate matching(CatalogPartitionSpec partial) {
        return PartitionArguments.matching(table, partial.getPartitionSpec());
    }
}
