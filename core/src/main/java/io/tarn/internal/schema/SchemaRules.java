package io.tarn.internal.schema;

import io.tarn.error.Suggestions;
import io.tarn.error.TarnException;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataType;
import io.tarn.types.ScalarType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules that tie a schema's keys and buckets together. Paimon would refuse to load a table that broke one. */
final class SchemaRules {
    private SchemaRules() {}

    static void check(TableSchema schema) {
        checkKey(schema, "primary key", schema.primaryKey());
        checkKey(schema, "partition key", schema.partitionKeys());
        if (schema.hasPrimaryKey() && schema.trimmedKey().isEmpty()) {
            throw TarnException.invalidArgument("The primary key has only partition columns, so a partition could hold"
                    + " only one row. Add a column to the key, or partition by fewer.");
        }
        checkBuckets(schema);
        BucketOptions.checkFunction(schema);
        if (!schema.options().isEmpty()) {
            OptionRules.check(schema);
        }
    }

    private static void checkKey(TableSchema schema, String role, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            String start = "The " + role + " names '" + name + "'";
            int index = schema.columns().find(name);
            if (index < 0) {
                throw TarnException.invalidArgument(start + ", which is not a column."
                        + Suggestions.hint(name, schema.columns().names()));
            }
            if (!seen.add(name)) {
                throw TarnException.invalidArgument(start + " twice. Name it once.");
            }
            DataType type = schema.columns().typeAt(index);
            if (!(type instanceof ScalarType)) {
                throw TarnException.invalidArgument(
                        start + ", which has the nested type " + type.kind() + ". Use a scalar column.");
            }
        }
    }

    private static void checkBuckets(TableSchema schema) {
        BucketMode mode = BucketMode.of(schema);
        if (mode == BucketMode.POSTPONE && !schema.hasPrimaryKey()) {
            throw TarnException.invalidArgument("'bucket' = -2 needs a primary key. Add one, or remove the option.");
        }
        if (BucketOptions.BUCKET_KEY.find(schema.options()).orElse("").isBlank()) {
            if (mode == BucketMode.FIXED && !schema.hasPrimaryKey()) {
                throw TarnException.invalidArgument("Fixed buckets need a primary key or a 'bucket-key'."
                        + " Add one, or remove the option 'bucket'.");
            }
            return;
        }
        if (mode != BucketMode.FIXED && mode != BucketMode.POSTPONE) {
            throw TarnException.invalidArgument(
                    "'bucket-key' needs a fixed number of buckets. Set 'bucket', or remove 'bucket-key'.");
        }
        List<String> bucketKey = BucketOptions.bucketKey(schema);
        checkKey(schema, "option 'bucket-key'", bucketKey);
        for (String name : bucketKey) {
            String start = "The option 'bucket-key' names '" + name + "', which is ";
            if (schema.partitionKeys().contains(name)) {
                throw TarnException.invalidArgument(start + "a partition key. Leave it out.");
            }
            if (schema.hasPrimaryKey() && !schema.primaryKey().contains(name)) {
                throw TarnException.invalidArgument(start + "not in the primary key. Use only its columns.");
            }
        }
    }
}
