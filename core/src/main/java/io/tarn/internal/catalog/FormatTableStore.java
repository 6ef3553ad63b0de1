package io.tarn.internal.catalog;

import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.table.Table;
import java.util.Optional;
import java.util.function.Function;

/** The format tables of a metastore that describes them itself, without a schema file. */
public interface FormatTableStore {
    Optional<Table> find(TableName name);

    /** Has the table filled, and only then gives it its name. The database must exist when {@code filling} returns. */
    <T> T create(TableName name, TableSchema schema, Function<Table, T> filling);
}
