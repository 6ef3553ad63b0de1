package io.tarn.internal.schema;

import static io.tarn.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.types.DataType;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaFactoryTest {
    private static final Field A = Field.of("a", DataTypes.INT);
    private static final TableDefinition TABLE = TableDefinition.of(
            A,
            Field.of("nested", DataTypes.array(DataTypes.row(A, Field.of("b", DataTypes.INT)))),
            Field.of("p", DataTypes.STRING),
            Field.of("v", DataTypes.INT));

    @Test
    void idsAreDepthFirstAndKeysComeFromOptionsToo() {
        TableSchema schema = create(TABLE.withOptions(Map.of("primary-key", "p, a", "partition", "p")));

        assertThat(schema.columns().fields()).extracting(Field::id).containsExactly(0, 1, 4, 5);
        assertThat(schema.columns().children())
                .extracting(DataType::nullable)
                .containsExactly(false, true, false, true);
        assertThat(schema.highestFieldId()).isEqualTo(5);
        assertThat(schema.primaryKey()).containsExactly("p", "a");
        assertThat(schema.options()).isEmpty();
        assertThat(BucketOptions.bucketKey(schema)).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({"'', -1, UNAWARE", "'a,p', -1, DYNAMIC", "a, -1, CROSS_PARTITION", "a, 3, FIXED", "a, -2, POSTPONE"})
    void keysAndTheBucketCountDecideTheMode(String key, String buckets, BucketMode mode) {
        TableSchema schema =
                create(TABLE.partitionedBy("p").withOptions(Map.of("primary-key", key, "bucket", buckets)));

        assertThat(BucketMode.of(schema)).isEqualTo(mode);
    }

    @Test
    void badColumnsAndKeysAreExplained() {
        refused(TableDefinition.of(), "no columns");
        refused(TableDefinition.of(A, A), "two columns named 'a'");
        refused(TableDefinition.of(A, Field.of(" ", DataTypes.INT)), "no name for column 2");
        refused(TableDefinition.of(Field.of("r", DataTypes.row(A, A))), "column 'r' has two fields named 'a'");
        refused(TableDefinition.of(Field.of("r", DataTypes.row())), "column 'r' has no fields");
        refused(TableDefinition.of(Field.of("_KEY_a", DataTypes.INT)), "'_KEY_a' is reserved");
        refused(TABLE.withPrimaryKey("A"), "Did you mean 'a'?");
        refused(TABLE.withPrimaryKey("a", "a"), "'a' twice");
        refused(TABLE.partitionedBy("nested"), "nested type ARRAY");
        refused(TABLE.withPrimaryKey("p").partitionedBy("p"), "only partition columns");
        refused(TABLE.withPrimaryKey("a").withOption("primary-key", "a"), "one place");
    }

    @Test
    void badBucketsAreExplained() {
        TableDefinition keyed =
                TABLE.withPrimaryKey("a", "p").partitionedBy("p").withOption("bucket", "2");

        refused(TABLE.withOption("bucket", "0"), "'bucket' cannot be '0'");
        refused(TABLE.withOption("bucket", "2"), "need a primary key or a 'bucket-key'");
        refused(TABLE.withOption("bucket-key", "a"), "needs a fixed number");
        refused(keyed.withOption("bucket-key", "v"), "not in the primary key");
        refused(keyed.withOption("bucket-key", "p"), "a partition key");
    }

    @Test
    void nestingIsLimited() {
        DataType type = DataTypes.INT;
        for (int depth = 0; depth < SchemaFactory.MAX_NESTING; depth++) {
            type = DataTypes.array(type);
        }
        Field tooDeep = Field.of("deep", DataTypes.array(type));

        assertThat(create(TableDefinition.of(Field.of("deep", type))).columns().typeAt(0))
                .isEqualTo(type);
        assertFails(ErrorCode.LIMIT_EXCEEDED, () -> create(TableDefinition.of(tooDeep)), "'deep'", "32");
    }

    private static TableSchema create(TableDefinition definition) {
        return SchemaFactory.create(definition, 0);
    }

    private static void refused(TableDefinition definition, String problem) {
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> create(definition), problem);
    }
}
