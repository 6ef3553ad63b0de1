package io.tarn.sql.engine;

import io.tarn.schema.TableName;
import io.tarn.sql.parse.Fragment;
import java.util.List;

/**
 * A view, as a query is to read it.
 *
 * @param columns the names that it promises; none for a view that is being defined
 * @param foreign whether the text was written for another engine
 */
public record ViewText(TableName name, Fragment query, List<String> columns, boolean foreign) {}
