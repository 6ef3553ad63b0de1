package io.tarn.internal.schema;

import static io.tarn.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.error.ErrorCode;
import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableSchema;
import io.tarn.storage.LocalStorage;
import io.tarn.storage.Location;
import io.tarn.testing.RandomData;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaStoreTest {
    @TempDir
    Path table;

    @Test
    void everyTypeReadsBackAndAnIdIsPublishedOnce() {
        List<Field> fields = new ArrayList<>(RandomData.allTypes().fields());
        fields.add(new Field(0, "a \"b\" é", DataTypes.STRING.notNull(), "about", "'x'"));
        TableSchema schema = SchemaFactory.create(
                TableDefinition.of(RowType.of(fields))
                        .withPrimaryKey("c3", "c1")
                        .partitionedBy("c1")
                        .withOption("k", "v")
                        .withComment("why"),
                17);

        assertThat(store().ids()).isEmpty();
        assertThat(store().latest()).isEmpty();
        assertThat(store().publish(schema)).isTrue();
        assertThat(store().publish(schema)).isFalse();
        assertThat(store().ids()).isNotEmpty();
        assertThat(store().latest()).contains(schema);
    }

    @Test
    void theHighestIdIsCurrentAndOldVersionsImplyTheirDefaults() {
        write(0, "", "'INT'");
        write(9, "'version':2,", "'TIMESTAMP_LTZ(3) NOT NULL'");
        write(10, "'version':3,'unknown':[1.5],", "'decimal(5,2)'");

        assertThat(store().read(0).options()).isEqualTo(Map.of("bucket", "1", "file.format", "orc"));
        assertThat(store().read(9).options()).isEqualTo(Map.of("file.format", "orc"));
        assertThat(store().read(9).columns().typeAt(0))
                .isEqualTo(DataTypes.timestampLtz(3).notNull());
        assertThat(store().latest().orElseThrow().options()).isEmpty();
        assertThat(store().latest().orElseThrow().columns().typeAt(0)).isEqualTo(DataTypes.decimal(5, 2));
    }

    @Test
    void unknownTypesAndVersionsAreRefusedByName() {
        write(0, "", "{'type':'ARRAY','element':'VARIANT'}");
        write(1, "", "{'type':'VECTOR','element':'FLOAT','length':3}");
        write(2, "'version':4,", "'INT'");
        write(3, "", "{'type':'ARRAY','element':".repeat(2000) + "'INT'" + "}".repeat(2000));

        assertFails(ErrorCode.UNSUPPORTED, () -> store().read(0), "schema-0", "'c'", "VARIANT");
        assertFails(ErrorCode.UNSUPPORTED, () -> store().read(1), "'c'", "VECTOR");
        assertFails(ErrorCode.UNSUPPORTED, () -> store().read(2), "version is 4");
        assertFails(ErrorCode.CORRUPT_FILE, () -> store().read(3), "schema-3", "nesting");
        for (String type : List.of("BLOB", "GEOMETRY", "GEOGRAPHY")) {
            write(4, "", "'" + type + "'");
            assertFails(ErrorCode.UNSUPPORTED, () -> store().read(4), "'c'", type);
        }
        assertThat(store().ids()).isNotEmpty();
    }

    private SchemaStore store() {
        return new SchemaStore(new LocalStorage(), Location.of(table));
    }

    private void write(int id, String start, String type) {
        String json = "{" + start + "'id':" + id + ",'fields':[{'id':0,'name':'c','type':" + type
                + "}],'highestFieldId':0,'partitionKeys':[],'primaryKeys':[],'options':{},'comment':null}";
        new LocalStorage()
                .replace(
                        Location.of(table).child("schema/schema-" + id),
                        json.replace('\'', '"').getBytes(UTF_8));
    }
}
