package io.tarn.compat;

import io.tarn.data.RowKind;
import io.tarn.predicate.Predicate;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import java.util.List;

/** What both systems can do to the tables of one warehouse, in Tarn's terms. Public, since it crosses class loaders. */
public interface Engine {
    /** A row and what it does to its key. */
    record Change(RowKind kind, List<Object> row) {
        public static List<Change> inserts(List<List<Object>> rows) {
            return rows.stream().map(row -> new Change(RowKind.INSERT, row)).toList();
        }
    }

    void create(TableName name, TableDefinition definition) throws Exception;

    void write(TableName name, List<Change> changes) throws Exception;

    /** Replaces the partitions that the rows fall in. */
    void overwrite(TableName name, List<List<Object>> rows) throws Exception;

    void compact(TableName name) throws Exception;

    /** Exactly the rows that match, with all of the system's pruning on. */
    List<List<Object>> read(TableName name, Predicate filter) throws Exception;

    default List<List<Object>> read(TableName name) throws Exception {
        return read(name, Predicate.and());
    }
}
