package io.tarn.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tarn.schema.TableDefinition;
import io.tarn.schema.TableName;
import io.tarn.schema.TableSchema;
import io.tarn.schema.View;
import io.tarn.storage.Location;
import io.tarn.testing.RandomData;
import io.tarn.testing.fuzz.TextFuzzTarget;
import io.tarn.types.DataTypes;
import io.tarn.types.Field;
import io.tarn.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Schema files and views, with the text of every type. */
final class SchemaFuzzTest extends TextFuzzTarget {
    @Override
    protected List<String> examples() {
        RowType all = RandomData.allTypes();
        List<String> examples = new ArrayList<>();
        for (int first = 0; first < all.size(); first += 4) {
            RowType columns = RowType.of(all.fields().subList(first, Math.min(all.size(), first + 4)))
                    .including(List.of(Field.of("id", DataTypes.INT), Field.of("day", DataTypes.DATE)));
            TableDefinition definition = new TableDefinition(
                    columns, List.of("id", "day"), List.of("day"), Map.of("bucket", "2"), "A comment");
            examples.add(
                    new String(SchemaJson.write(SchemaFactory.create(definition, 0)), UTF_8).replaceAll("\n *", ""));
        }
        examples.add(new String(ViewJson.write(View.of(RowType.of(all.field(0)), "SELECT 1")), UTF_8));
        return examples;
    }

    @Override
    protected void parse(String text) {
        byte[] content = text.getBytes(UTF_8);
        if (text.contains("\"query\"")) {
            ViewJson.write(ViewJson.read(TableName.parse("db.v"), content));
        } else {
            TableSchema schema = SchemaJson.read(new Location("/schema-0"), content);
            assertThat(schema.partitionType().size())
                    .isEqualTo(schema.partitionKeys().size());
            assertThat(schema.keyType().size())
                    .isLessThanOrEqualTo(schema.primaryKey().size());
            assertThat(SchemaJson.read(new Location("/schema-1"), SchemaJson.write(schema))
                            .columns())
                    .isEqualTo(schema.columns());
        }
    }
}
