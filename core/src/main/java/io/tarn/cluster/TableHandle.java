package io.tarn.cluster;

import io.tarn.catalog.Catalog;
import io.tarn.error.ErrorCode;
import io.tarn.error.TarnException;
import io.tarn.internal.table.StoredTable;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.storage.Location;
import io.tarn.table.Table;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;

/** A table as a job was planned with it, to be opened on other machines. */
public final class TableHandle implements Serializable {
    private static final long serialVersionUID = 1;

    private final CatalogHandle catalog;
    private final TableName name;
    private final Location location;
    private final TableSchema schema;
    private final Map<String, String> jobOptions;

    TableHandle(
            CatalogHandle catalog,
            TableName name,
            Location location,
            TableSchema schema,
            Map<String, String> jobOptions) {
        this.catalog = catalog;
        this.name = name;
        this.location = location;
        this.schema = schema;
        this.jobOptions = jobOptions;
    }

    public TableName name() {
        return name;
    }

    public TableSchema schema() {
        return schema;
    }

    /** The table with the job's columns and options, even if it was altered since. One that was replaced is refused. */
    public Lease<Table> open() {
        return catalog.lease().map(shared -> {
            Table table = asPlanned(shared.table(name))
                    .orElseThrow(() -> TarnException.notFound(
                            "The table " + name + " was replaced after this job was planned. Start the job again."));
            return jobOptions.isEmpty() ? table : table.withOptions(jobOptions);
        });
    }

    /** False for a table that has not appeared under its name yet. */
    boolean canOpen() {
        try (Lease<Catalog> shared = catalog.lease()) {
            return asPlanned(shared.get().table(name)).isPresent();
        } catch (TarnException e) {
            if (e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            return false;
        }
    }

    private Optional<Table> asPlanned(Table current) {
        if (!current.location().equals(location)) {
            return Optional.empty();
        }
        if (!(current instanceof StoredTable stored)) {
            return Optional.of(current).filter(table -> table.schema().columns().equals(schema.columns()));
        }
        return current.schema().id() < schema.id()
                ? Optional.empty()
                : Optional.of(StoredTable.of(stored.store().atSchema(schema.id())))
                        .filter(table -> table.schema().timeMillis() == schema.timeMillis());
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
