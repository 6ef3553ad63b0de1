package io.tarn.internal.plain;

import io.tarn.error.TarnException;
import io.tarn.internal.format.FormatOptions;
import io.tarn.internal.layout.LayoutOptions;
import io.tarn.internal.options.Option;
import io.tarn.internal.scan.TimeTravel;
import io.tarn.internal.schema.OptionCheck;
import io.tarn.internal.schema.PlainSchemas;
import io.tarn.internal.schema.TableType;
import io.tarn.internal.store.ReadGuard;
import io.tarn.internal.stream.IncrementalRead;
import io.tarn.internal.table.TableOptions;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The options that plain tables cannot have, or cannot change. */
public final class PlainOptions {

    /** They say where the rows are, so readers and writers must agree on them. */
    private static final List<String> FIXED = List.of(
            TableType.KEY,
            PlainSchemas.PATH,
            FormatOptions.FORMAT.key(),
            LayoutOptions.VALUES_ONLY.key(),
            LayoutOptions.MANAGED_PARTITIONS.key(),
            LayoutOptions.DEFAULT_PARTITION_NAME.key());

    private PlainOptions() {}

    /** Refuses options that were just given for a schema, and that are malformed or ask for history. */
    public static void check(TableName name, TableSchema schema, Map<String, String> given) {
        OptionCheck.check(given, TableOptions.all());
        TableType type = TableType.of(schema.options());
        refuseAny(
                given,
                TimeTravel.OPTIONS,
                key -> type.lacks(
                        name, (key.equals(TimeTravel.BRANCH.key()) ? "branches" : "time travel") + " ('" + key + "')"));
        refuseAny(given, IncrementalRead.OPTIONS, key -> type.lacks(name, "incremental reads ('" + key + "')"));
    }

    private static void refuseAny(
            Map<String, String> given, List<Option<?>> options, Function<String, TarnException> refusal) {
        for (Option<?> option : options) {
            String value = given.get(option.key());
            if (value != null && !value.equals(option.defaultText())) {
                throw refusal.apply(option.key());
            }
        }
    }

    /** Refuses a change to an option on which the stored files depend. */
    public static void checkKept(TableName name, TableSchema before, TableSchema after) {
        for (String key : FIXED) {
            if (!Objects.equals(before.options().get(key), after.options().get(key))) {
                throw TarnException.invalidArgument("The option '" + key + "' of " + name
                        + " says where its rows are, and cannot change. Create another table.");
            }
        }
    }

    static void checkForJob(TableName name, TableSchema schema, Map<String, String> given) {
        checkKept(name, schema, schema.withOptions(given));
        check(name, schema, given);
        if (ReadGuard.isDemandedBy(schema.options())
                && !ReadGuard.isDemandedBy(schema.withOptions(given).options())) {
            throw TarnException.invalidArgument("A job cannot turn off 'query-auth.enabled' of " + name + ".");
        }
    }
}
