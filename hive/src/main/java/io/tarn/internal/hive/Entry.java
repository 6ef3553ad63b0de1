package io.tarn.internal.hive;

import io.tarn.internal.catalog.CatalogOptions;
import io.tarn.internal.schema.TableType;
import io.tarn.schema.TableName;
import io.tarn.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.Table;

/** What a metastore holds under a table's name. */
record Entry(Table table) {
    static final String INPUT_FORMAT = "org.apache.paimon.hive.mapred.PaimonInputFormat";
    static final String OUTPUT_FORMAT = "org.apache.paimon.hive.mapred.PaimonOutputFormat";
    static final String VIEW_TYPE = "VIRTUAL_VIEW";
    static final String EXTERNAL = "EXTERNAL";

    /** Marks a managed table that poses as external while it is renamed, so that the metastore does not move it. */
    static final String PINNED = "tarn.pinned";

    enum Kind {
        TABLE,
        VIEW,
        /** Plain files that Tarn can read, whoever made the table. */
        FORMAT,
        /** Any other of Hive's own tables, or another system's. */
        FOREIGN
    }

    Kind kind() {
        if (VIEW_TYPE.equals(table.getTableType())) {
            return Kind.VIEW;
        }
        return table.isSetSd()
                        && INPUT_FORMAT.equals(table.getSd().getInputFormat())
                        && OUTPUT_FORMAT.equals(table.getSd().getOutputFormat())
                ? Kind.TABLE
                : HiveFormat.of(table).isPresent() ? Kind.FORMAT : Kind.FOREIGN;
    }

    boolean isTable() {
        return kind() == Kind.TABLE || kind() == Kind.FORMAT;
    }

    /** Whether Tarn or Paimon made it. Paimon does not mark its views, but unlike Hive and Spark gives them no owner. */
    boolean isOurs() {
        return kind() == Kind.VIEW
                ? !table.isSetOwner() || parameters().containsKey(HiveViews.DETAILS)
                : kind() == Kind.TABLE || (kind() == Kind.FORMAT && parameters().containsKey(TableType.KEY));
    }

    TableName name() {
        return new TableName(table.getDbName(), table.getTableName());
    }

    Map<String, String> parameters() {
        return Objects.requireNonNullElse(table.getParameters(), Map.of());
    }

    Location location() {
        return CatalogOptions.location(parameters()
                .getOrDefault(HiveSettings.LOCATION_PARAMETER, table.getSd().getLocation()));
    }

    boolean isAt(Location location) {
        return isTable() && HiveNames.isSame(location(), location);
    }

    /** What differs between two format tables that had one name and place in turn. */
    String birth() {
        return table.getCreateTime() + " " + table.getSd().getSerdeInfo().getName();
    }

    boolean isExternal() {
        return "EXTERNAL_TABLE".equals(table.getTableType()) && !parameters().containsKey(PINNED);
    }

    boolean hasPartitions() {
        return table.getPartitionKeysSize() > 0;
    }

    Entry asExternal() {
        Table copy = table.deepCopy();
        copy.setTableType("EXTERNAL_TABLE");
        copy.putToParameters(EXTERNAL, "TRUE");
        return new Entry(copy);
    }

    Entry pinned() {
        Entry pinned = asExternal();
        pinned.table.putToParameters(PINNED, "true");
        return pinned;
    }

    /** A copy to change, which is no longer pinned. */
    Table edit() {
        Table copy = table.deepCopy();
        if (parameters().containsKey(PINNED)) {
            copy.setTableType("MANAGED_TABLE");
            copy.getParameters().keySet().removeAll(List.of(PINNED, EXTERNAL));
        }
        return copy;
    }
}
