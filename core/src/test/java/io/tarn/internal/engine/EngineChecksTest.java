package io.tarn.internal.engine;

import static io.tarn.testing.Failures.assertFails;

import io.tarn.error.ErrorCode;
import io.tarn.table.Table;
import io.tarn.testing.TableFixtures;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineChecksTest {
    @TempDir
    Path warehouse;

    private Table create(String options) {
        RowType nested = RowType.of(EngineTables.ints("id", "n"));
        return TableFixtures.catalog(warehouse)
                .createTable(
                        TableFixtures.NAME,
                        EngineTables.definition(
                                options,
                                Field.of("g", DataTypes.INT),
                                Field.of("v", DataTypes.INT),
                                Field.of("s", DataTypes.varchar(9)),
                                Field.of("r", DataTypes.array(nested)),
                                Field.of("m", DataTypes.map(DataTypes.INT, nested))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            aggregation    | fields.v.aggregate-function=summ | Did you mean 'sum'?
            aggregation    | fields.v.aggregate-funtion=sum | Did you mean 'fields.v.aggregate-function'?
            aggregation    | fields.w.aggregate-function=sum | not a column
            aggregation    | fields.s.aggregate-function=sum | It takes a number
            aggregation    | fields.default-aggregate-function=sum | to 's'
            aggregation    | fields.s.aggregate-function=listagg | Use STRING
            aggregation    | fields.k.aggregate-function=sum | key column
            aggregation    | fields.v.ignore-retract=maybe | true or false
            aggregation    | fields.v.aggregate-function=first_value sequence.field=g | when compaction ran
            aggregation    | fields.g.aggregate-function=max sequence.field=g | orders rows
            aggregation    | fields.r.aggregate-function=nested_partial_update | 'fields.r.nested-key' is missing
            aggregation    | fields.r.aggregate-function=nested_update fields.r.nested-key=ix | Did you mean 'id'?
            aggregation    | fields.m.aggregate-function=merge_map_with_keytime | one STRING member
            aggregation    | aggregation.remove-record-on-delete=true ignore-delete=true | contradicts
            aggregation    | aggregation.remove-record-on-delete=true fields.v.ignore-retract=true | contradicts
            aggregation    | fields.g.sequence-group=v | partial-update
            partial-update | fields.g.sequence-group=k | key column 'k'
            partial-update | fields.g.sequence-group=v fields.s.sequence-group=v | one group
            partial-update | fields.r.sequence-group=v | not nested
            partial-update | fields.v.aggregate-function=sum | no sequence group
            partial-update | fields.g.sequence-group=v partial-update.remove-record-on-delete=true | sequence groups
            partial-update | fields.g.sequence-group=v partial-update.remove-record-on-sequence-group=v | orders no
            first-row      | sequence.field=g | descending
            first-row      | deletion-vectors.enabled=true | first-row
            first-row      | changelog-producer=input | none or lookup
            deduplicate    | fields.v.aggregate-function=sum | 'merge-engine'
            deduplicate    | sequence.field=g,g | twice
            deduplicate    | rowkind.field=v | STRING
            deduplicate    | deletion-vectors.enabled=true changelog-producer=full-compaction | Use lookup
            deduplicate    | changelog-producer.row-deduplicate=true | lookup or full-compaction
            deduplicate    | changelog-producer=lookup full-compaction.delta-commits=3 | lookup producer
            """)
    void aTableThatCouldNotWorkIsRefused(String engine, String options, String message) {
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> create("merge-engine=" + engine + " " + options), message);
    }

    @ParameterizedTest
    @CsvSource({"sequence.field, g", "fields.v.aggregate-function, sum", "merge-engine, deduplicate"})
    void oneJobCannotMergeByItsOwnRules(String key, String value) {
        Table table = create("merge-engine=aggregation");

        assertFails(ErrorCode.INVALID_ARGUMENT, () -> table.withOptions(Map.of(key, value)), key, "one job");
    }
}
